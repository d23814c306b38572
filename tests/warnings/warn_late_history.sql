{% set messages %}
select
    {{ braze_currents.as_text('late_count') }} || ' of the ' || {{ braze_currents.as_text('stored_count') }}
    || ' new events came more than a day after their day closed, '
    || 'and were stamped on the first open day. To put them on their own days, build once with restate_from: '
    || {{ braze_currents.as_text('late_from') }} || '.' as message
from {{ ref('stg_braze_builds') }} as builds
where
    late_count > stored_count * {{ braze_currents.setting('late_history_share') | float }}
    and {{ braze_currents.is_unreported('builds.build_id') }}
    and not exists (
        select 1 from {{ ref('stg_braze_runs') }} as later
        where later.build_id > builds.build_id and later.restate_from <= builds.late_from
    )
{% endset %}
{{ braze_currents.warning(messages) }}
