{%- set text = dbt.type_string() %}

with limits as (

    select
        *,
        {{ braze_currents.share('found_count', 'total_count') }} as share,
        total_count >= {{ braze_currents.fewest_to_judge() }} as is_judged,
        case topic
            when 'orphans' then 'max_orphan_share'
            when 'external ids' then 'max_mixed_id_share'
            when 'session ends' then 'min_session_end_share'
            else 'max_phantom_share'
        end as setting_name,
        -- A decimal, so that a share exactly at its threshold passes.
        cast(case topic
            when 'orphans' then {{ braze_currents.setting('max_orphan_share') | float }}
            when 'external ids' then {{ braze_currents.setting('max_mixed_id_share') | float }}
            when 'session ends' then 1 - {{ braze_currents.setting('min_session_end_share') | float }}
            else {{ braze_currents.setting('max_phantom_share') | float }}
        end as {{ braze_currents.type_decimal(10, 9) }}) as threshold
    from {{ ref('int_braze_health_counts') }}

),

percents as (

    select
        *,
        cast(round(1000 * case when topic = 'session ends' then 1 - share else share end) as integer) as tenths
    from limits

),

spelt as (

    select
        *,
        cast(cast(floor(tenths / 10) as integer) as {{ text }}) || '.' || cast(mod(tenths, 10) as {{ text }}) as percent
    from percents

),

worded as (

    select
        *,
        case topic
            when 'orphans' then percent || '% of profiles have been merged away'
            when 'external ids' then percent || '% of the external ids last active in the last 7 days are not of the main style'
            when 'session ends'
                then
                    percent || '% of the sessions of app ' || coalesce(app_id, '(none)') || ' on '
                    || coalesce(platform, 'an unknown platform') || ' in the week before last have an end'
            else percent || '% of the purchases of the last 7 days have no app'
        end || coalesce(' in workspace ' || app_group_id, '') || '.' as summary,
        case topic
            when 'orphans' then 'Call changeUser as soon as a user is known, and count customer_id from dim_braze_profiles, not user_id.'
            when 'external ids' then 'Pass changeUser the same id everywhere.'
            when 'session ends'
                then 'Call requestImmediateDataFlush right after a session opens, and check that the Current sends SessionEnd.'
            else 'Send app_id with purchases logged through the API, and keep is_phantom rows in your queries.'
        end as first_step
    from spelt

)

select
    cast(topic as {{ text }}) as topic,
    app_group_id,
    app_id,
    platform,
    found_count,
    total_count,
    share,
    cast(threshold as {{ braze_currents.type_double() }}) as threshold,
    setting_name,
    first_date,
    last_date,
    summary,
    first_step,
    is_judged,
    is_judged and is_ongoing and found_count > total_count * threshold as has_failed
from worded
