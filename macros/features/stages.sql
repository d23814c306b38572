{# The select lists that carry features from stored parts to finished columns. #}

{% macro feature_parts(features) %}
    {% set parts = [] %}
    {% for feature in features %}
        {% do parts.extend(braze_currents.aggregate_plan(feature).parts) %}
    {% endfor %}
    {{ return(parts | unique(attribute='name') | list) }}
{% endmacro %}


{# A part's column as it counts for the customer. The survivor's own latest value sorts above any other profile's. #}
{% macro for_customer(column, whose, is_own) %}
    {{ return({
        'own': 'case when ' ~ is_own ~ ' then ' ~ column ~ ' end',
        'own first': 'case when ' ~ is_own ~ " then '1' else '0' end || " ~ column,
    }.get(whose, column)) }}
{% endmacro %}


{# True for the survivor's own rows, once they are joined to the snapshot's `owners`. #}
{% macro is_own() -%} coalesce(owners.customer_id = owners.user_id, true) {%- endmacro %}


{# Merges each feature's parts over a customer's rows. `is_own` tells the survivor's rows, and `is_past` those not dated in the future. #}
{% macro merge_features(features, is_own='true', is_past=none) %}
    {%- set columns = [] %}
    {%- for feature in features %}
        {%- for part in braze_currents.aggregate_plan(feature).parts %}
            {%- set column = 'case when ' ~ is_past ~ ' then ' ~ part.name ~ ' end' if is_past and part.is_latest else part.name %}
            {%- do columns.append(part.merge.format(braze_currents.for_customer(column, feature.whose, is_own)) ~ ' as ' ~ feature.name ~ '__merged_' ~ loop.index0) %}
        {%- endfor %}
    {%- endfor %}
    {{- columns | join(',\n        ') }}
{%- endmacro %}


{% macro finished(feature, day=none) %}
    {{ return(braze_currents.aggregate_plan(feature).finish.format(feature.name ~ '__merged_0', feature.name ~ '__merged_1', day=day)) }}
{% endmacro %}


{% macro finish_features(features) %}
    {%- for feature in features %}
    {{ braze_currents.finished(feature) }} as {{ braze_currents.identifier(feature.name) }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Cutting text is slow, so the snapshot finishes what is kept as text before it repeats a row for each day. #}
{% macro finish_text(features) %}
    {%- for feature in features %}
        {%- set plan, merged = braze_currents.aggregate_plan(feature), feature.name ~ '__merged_' %}
        {%- for part in plan.parts %}
        {{ braze_currents.finished(feature) ~ ' as ' if plan.empty }}{{ merged }}{{ loop.index0 }},
        {%- endfor %}
    {%- endfor %}
{%- endmacro %}


{# Finishes what finish_text() left, for the date `day`. #}
{% macro finish_rest(features, day) %}
    {%- for feature in features %}
        {%- set empty = braze_currents.aggregate_plan(feature).empty %}
        {%- set text = feature.name ~ '__merged_0' %}
    {{ braze_currents.finished(feature, day) if not empty else text if empty == 'null' else 'coalesce(' ~ text ~ ', ' ~ empty ~ ')' }}
        as {{ braze_currents.identifier(feature.name) }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
