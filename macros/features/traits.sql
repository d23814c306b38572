{# Traits are latest values, such as a country, that most events repeat. Few profiles change one in a week. #}

{# The profiles that have had a trait since the last totals that differs from the one there. Repeating one changes nothing. #}
{% macro profiles_with_new_traits(features, days, totals) %}
    {%- set parts = braze_currents.feature_parts(features) -%}
    select since.user_id
    from (select * from {{ days }} where {{ braze_currents.since_last_totals(parts) }}) as since
    left join ({{ braze_currents.last_traits(features, totals) }}) as earlier on since.user_id = earlier.user_id
    where
        {%- for feature in features %}
        {%- set plan = braze_currents.aggregate_plan(feature) %}
        {%- set new = 'since.' ~ plan.parts[0].name %}
        {{ 'or ' if not loop.first }}({{ new }} is not null and {{ plan.finish.format(new) }} is distinct from earlier.{{ feature.name }})
        {%- endfor %}
{% endmacro %}


{# Each profile's own traits in the last totals. #}
{% macro last_traits(features, totals) %}
    select
        user_id
        {%- for feature in features %},
        {%- set plan = braze_currents.aggregate_plan(feature) %}
        {{ plan.finish.format(plan.parts[0].name) }} as {{ feature.name }}
        {%- endfor %}
    from {{ totals }}
    where {{ braze_currents.in_last_totals(braze_currents.feature_parts(features)) }}
{% endmacro %}
