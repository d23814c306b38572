{%- set settling_days = braze_currents.settling_days() %}
{%- set no_text = 'cast(null as ' ~ dbt.type_string() ~ ')' %}

-- Every build reads this, so events are read only from the day on which a week begins.
with week as (

    select
        {{ braze_currents.add_days('open_from', -7) }} as first_date,
        {{ braze_currents.add_days('open_from', -1) }} as last_date,
        {{ braze_currents.add_days('open_from', -7 - settling_days) }} as first_settled_date,
        {{ braze_currents.add_days('open_from', -1 - settling_days) }} as last_settled_date
    from {{ ref('stg_braze_latest_build') }}

),

recent_styles as (

    select
        styles.app_group_id,
        count(*) as customers
    from {{ ref('int_braze_id_styles') }} as styles
    inner join week on cast(styles.last_session_at as date) between week.first_date and week.last_date
    group by styles.app_group_id, styles.id_style

),

recent_sessions as (

    select
        max(case when not is_end then app_group_id end) as app_group_id,
        max(case when not is_end then app_id end) as app_id,
        max(case when not is_end then platform end) as platform,
        max(case when not is_end then cast(event_timestamp as date) end) as start_date,
        count(case when is_end then 1 end) > 0 as has_end
    from {{ ref('int_braze_session_events') }}
    where (is_end or is_first_known) and known_date >= (select week.first_settled_date from week)
    group by session_id

)

select
    'orphans' as topic,
    profiles.app_group_id,
    {{ no_text }} as app_id,
    {{ no_text }} as platform,
    count(case when profiles.is_orphaned then 1 end) as found_count,
    count(*) as total_count,
    cast(null as date) as first_date,
    week.last_date,
    count(case when profiles.orphaned_date between week.first_date and week.last_date then 1 end) > 0 as is_ongoing
from {{ ref('int_braze_report_profiles') }} as profiles
cross join week
group by profiles.app_group_id, week.last_date

union all

select
    'external ids' as topic,
    recent_styles.app_group_id,
    {{ no_text }} as app_id,
    {{ no_text }} as platform,
    cast(sum(recent_styles.customers) - max(recent_styles.customers) as bigint) as found_count,
    cast(sum(recent_styles.customers) as bigint) as total_count,
    week.first_date,
    week.last_date,
    true as is_ongoing
from recent_styles
cross join week
group by recent_styles.app_group_id, week.first_date, week.last_date

union all

select
    'session ends' as topic,
    recent_sessions.app_group_id,
    recent_sessions.app_id,
    recent_sessions.platform,
    count(case when not recent_sessions.has_end then 1 end) as found_count,
    count(*) as total_count,
    week.first_settled_date as first_date,
    week.last_settled_date as last_date,
    true as is_ongoing
from recent_sessions
inner join week on recent_sessions.start_date between week.first_settled_date and week.last_settled_date
group by recent_sessions.app_group_id, recent_sessions.app_id, recent_sessions.platform, week.first_settled_date, week.last_settled_date

union all

select
    'phantom purchases' as topic,
    purchases.app_group_id,
    {{ no_text }} as app_id,
    {{ no_text }} as platform,
    count(*) - count(purchases.app_id) as found_count,
    count(*) as total_count,
    week.first_date,
    week.last_date,
    true as is_ongoing
from {{ ref('int_braze_revenue') }} as purchases
inner join week on purchases.known_date <= week.last_date
where
    purchases.kind = 'purchase'
    and not purchases.is_repeat
    and purchases.known_date >= (select bounds.first_date from week as bounds)
group by purchases.app_group_id, week.first_date, week.last_date
