{% set messages %}
with styles as ({{ braze_currents.external_id_styles(braze_currents.in_last_week('last_session_at')) }}),

workspaces as (

    select
        app_group_id,
        sum(customers) as customers,
        max(case when is_main_style then id_style end) as main_style,
        sum(case when not is_main_style then customer_share end) as odd_share
    from styles
    group by app_group_id

)

select
    {{ braze_currents.percent('odd_share') }} || ' of the external ids last active in the last 7 days in workspace '
    || coalesce(app_group_id, '(none)') || ' are not of its main style (' || main_style || '), so one person may have two profiles. '
    || 'Pass changeUser the same id everywhere. See rpt_braze_external_id_styles, or raise max_mixed_id_share.' as message
from workspaces
where customers >= {{ braze_currents.fewest_to_judge() }} and odd_share > {{ braze_currents.setting('max_mixed_id_share') | float }}
{% endset %}
{{ braze_currents.warning(messages) }}
