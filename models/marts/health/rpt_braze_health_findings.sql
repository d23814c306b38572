with orphaning as (

    select
        count(case when {{ braze_currents.in_last_week('orphaned_date') }} then 1 end) as merged,
        count(*) as profiles,
        count(case when is_orphaned then 1 end) as orphans
    from {{ ref('dim_braze_profiles') }}

),

styles as ({{ braze_currents.external_id_styles(braze_currents.in_last_week('last_session_at')) }}),

workspaces as (

    select
        app_group_id,
        sum(customers) as customers,
        max(case when is_main_style then id_style end) as main_style,
        sum(case when not is_main_style then customer_share end) as odd_share
    from styles
    group by app_group_id

),

ends as (

    select
        app_id,
        platform,
        count(*) as sessions,
        {{ braze_currents.share('count(end_timestamp)', 'count(*)') }} as end_share
    from {{ ref('int_braze_sessions') }}
    where {{ braze_currents.in_last_week('start_timestamp', skip=braze_currents.settling_days()) }}
    group by app_id, platform

),

orders as (

    select
        count(*) as purchases,
        {{ braze_currents.share('count(*) - count(app_id)', 'count(*)') }} as phantom_share
    from {{ ref('int_braze_events') }}
    where order_total is not null and order_kind = 'purchase' and {{ braze_currents.in_last_week('create_timestamp') }}

)

select
    'orphans' as topic,
    {{ braze_currents.percent(braze_currents.share('orphans', 'profiles')) }} || ' of profiles have been merged away, '
    || merged || ' of them in the last 7 days. Braze sees about 1%. Call changeUser as soon as a user is known, and count '
    || 'customer_id from dim_braze_profiles, not user_id. See rpt_braze_orphans, or raise max_orphan_share.' as message
from orphaning
where
    profiles >= {{ braze_currents.fewest_to_judge() }}
    and merged > 0
    and orphans > profiles * {{ braze_currents.setting('max_orphan_share') | float }}

union all

select
    'external ids' as topic,
    {{ braze_currents.percent('odd_share') }} || ' of the external ids last active in the last 7 days in workspace '
    || coalesce(app_group_id, '(none)') || ' are not of its main style (' || main_style || '), so one person may have two profiles. '
    || 'Pass changeUser the same id everywhere. See rpt_braze_external_id_styles, or raise max_mixed_id_share.' as message
from workspaces
where customers >= {{ braze_currents.fewest_to_judge() }} and odd_share > {{ braze_currents.setting('max_mixed_id_share') | float }}

union all

select
    'session ends' as topic,
    'Only ' || {{ braze_currents.percent('end_share') }} || ' of the sessions of app ' || coalesce(app_id, '(none)') || ' on '
    || coalesce(platform, 'an unknown platform') || ' in the week before last have an end, so its durations are unreliable. '
    || 'Braze sees 98.72%. Call requestImmediateDataFlush right after a session opens, and check that the Current sends SessionEnd. '
    || 'See rpt_braze_session_ends, or lower min_session_end_share.' as message
from ends
where sessions >= {{ braze_currents.fewest_to_judge() }} and end_share < {{ braze_currents.setting('min_session_end_share') | float }}

union all

select
    'phantom purchases' as topic,
    {{ braze_currents.percent('phantom_share') }} || ' of the purchases of the last 7 days have no app, so a join or filter on app_id '
    || 'loses them. Send app_id with purchases logged through the API, and keep is_phantom rows in your queries. '
    || 'See rpt_braze_phantom_purchases, or raise max_phantom_share.' as message
from orders
where purchases >= {{ braze_currents.fewest_to_judge() }} and phantom_share > {{ braze_currents.setting('max_phantom_share') | float }}
