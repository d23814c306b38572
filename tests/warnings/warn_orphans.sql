{% set messages %}
with week as (

    select
        count(case when {{ braze_currents.in_last_week('orphaned_date') }} then 1 end) as merged,
        count(*) as profiles,
        count(case when is_orphaned then 1 end) as orphans
    from {{ ref('dim_braze_profiles') }}

)

select
    {{ braze_currents.percent(braze_currents.share('orphans', 'profiles')) }} || ' of profiles have been merged away, '
    || merged || ' of them in the last 7 days. Braze sees about 1%. Call changeUser as soon as a user is known, and count '
    || 'customer_id from dim_braze_profiles, not user_id. See rpt_braze_orphans, or raise max_orphan_share.' as message
from week
where
    profiles >= {{ braze_currents.fewest_to_judge() }}
    and merged > 0
    and orphans > profiles * {{ braze_currents.setting('max_orphan_share') | float }}
{% endset %}
{{ braze_currents.warning(messages) }}
