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


{# Merges one topic's parts. The others are null. #}
{% macro merge_parts(parts, topic) %}
    {%- for part in parts %}
        {{ part.merge.format(part.name) if part.topic == topic else 'cast(null as ' ~ part.type ~ ')' }} as {{ part.name }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{#
    Merges each feature's parts over a customer's rows. `is_own` tells the survivor's rows, and `is_past` those not
    dated in the future.
#}
{% macro merge_features(features, is_own='true', is_past=none) %}
    {%- set columns = [] %}
    {%- for feature in features %}
        {%- for part in braze_currents.aggregate_plan(feature).parts %}
            {%- set merges = [] %}
            {%- for whose in {'own': [is_own], 'own first': [is_own, 'not (' ~ is_own ~ ')']}.get(feature.whose, [none]) %}
                {%- set condition = [part.is_latest and is_past, whose] | select | join(' and ') %}
                {%- do merges.append(part.merge.format('case when ' ~ condition ~ ' then ' ~ part.name ~ ' end' if condition else part.name)) %}
            {%- endfor %}
            {%- set merged = merges[0] if merges | length == 1 else 'coalesce(' ~ merges | join(', ') ~ ')' %}
            {%- do columns.append(merged ~ ' as ' ~ feature.name ~ '__merged_' ~ loop.index0) %}
        {%- endfor %}
    {%- endfor %}
    {{- columns | join(',\n        ') }}
{%- endmacro %}


{% macro finish_features(features) %}
    {%- for feature in features %}
    {{ braze_currents.finished(feature) }} as {{ braze_currents.identifier(feature.name) }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{% macro finished(feature, day=none) %}
    {{ return(braze_currents.aggregate_plan(feature).finish.format(feature.name ~ '__merged_0', feature.name ~ '__merged_1', day=day)) }}
{% endmacro %}


{# The features whose parts are text. Cutting text is slow, so the snapshot finishes them before it repeats them for each day. #}
{% macro is_text(feature) %}
    {{ return(feature.aggregate in ('first', 'last', 'count_distinct', 'list', 'set', 'map')) }}
{% endmacro %}


{# A family's columns, with its text features finished. #}
{% macro finish_text(features) %}
    {%- for feature in features %}
        {%- set merged = feature.name ~ '__merged_' %}
        {%- if braze_currents.is_text(feature) %}
        {{ braze_currents.finished(feature) }} as {{ merged }}0
        {%- else %}
        {% for part in braze_currents.aggregate_plan(feature).parts %}{{ merged }}{{ loop.index0 }}{{ ', ' if not loop.last }}{% endfor %}
        {%- endif %}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# Finishes what finish_text() left. A customer with no row in a family gets the value for no events. #}
{% macro finish_rest(features, day) %}
    {%- for feature in features %}
        {%- set empty = braze_currents.aggregate_plan(feature).finish.format('cast(null as string)') if braze_currents.is_text(feature) and feature.aggregate not in ('first', 'last') %}
        {%- set text = feature.name ~ '__merged_0' %}
    {{ 'coalesce(' ~ text ~ ', ' ~ empty ~ ')' if empty else text if braze_currents.is_text(feature) else braze_currents.finished(feature, day) }}
        as {{ braze_currents.identifier(feature.name) }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
