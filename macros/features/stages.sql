{# The select lists that carry features from rows, through stored parts, to finished columns. #}

{% macro feature_parts(features) %}
    {% set parts = [] %}
    {% for feature in features %}
        {% do parts.extend(braze_currents.aggregate_plan(feature).parts) %}
    {% endfor %}
    {{ return(parts | unique(attribute='name') | list) }}
{% endmacro %}


{# What one row of a step adds to each part. #}
{% macro contributions(parts, step) %}
    {%- for part in parts %}
        {%- set row = 'case when ' ~ part.when ~ ' then ' ~ part.row ~ ' end' if part.when else part.row %}
        cast({{ row if step in part.steps else 'null' }} as {{ part.type }}) as {{ part.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{% macro merge_parts(parts) %}
    {%- for part in parts %}
        {{ part.merge.format(part.name) }} as {{ part.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{#
    Merges each feature's parts over a customer's rows. `is_own` tells the survivor's rows, and `is_past` those not
    dated in the future. Windows end on `day`.
#}
{% macro merge_features(features, is_own='true', is_past=none, day=none) %}
    {%- set columns = [] %}
    {%- for feature in features %}
        {%- for part in braze_currents.aggregate_plan(feature).parts %}
            {%- set conditions = [
                feature.window_days and 'event_date > ' ~ day ~ ' - ' ~ feature.window_days,
                part.is_latest and is_past,
            ] | select | list %}
            {%- set merges = [] %}
            {%- for whose in {'own': [is_own], 'own first': [is_own, 'not (' ~ is_own ~ ')']}.get(feature.whose, [none]) %}
                {%- set condition = (conditions + [whose]) | select | join(' and ') %}
                {%- do merges.append(part.merge.format('case when ' ~ condition ~ ' then ' ~ part.name ~ ' end' if condition else part.name)) %}
            {%- endfor %}
            {%- set merged = merges[0] if merges | length == 1 else 'coalesce(' ~ merges | join(', ') ~ ')' %}
            {%- do columns.append(merged ~ ' as ' ~ feature.name ~ '__merged_' ~ loop.index0) %}
        {%- endfor %}
    {%- endfor %}
    {{- columns | join(',\n        ') }}
{%- endmacro %}


{# `finished` are those that an earlier step has already finished. #}
{% macro finish_features(features, day=none, finished=[]) %}
    {%- for feature in features %}
        {%- set merged = feature.name ~ '__merged_' %}
    {{ braze_currents.aggregate_plan(feature).finish.format(merged ~ 0, merged ~ 1, day=day) ~ ' as ' if feature not in finished }}{{ braze_currents.identifier(feature.name) }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
