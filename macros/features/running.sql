{#
    The snapshot keeps most features as running values. A stored part is a change on the day that it becomes known
    and, in a window, the opposite change on the day that it leaves. So each is read once for a whole batch of days.
#}

{# The part's merge as a window function, if it is a plain one. #}
{% macro running_function(part) %}
    {% set plain = modules.re.fullmatch('(?:cast\\()?(sum|min|max|bool_or)\\(\\{0\\}\\)(?: as [\\w(), ]+\\))?', part.merge) %}
    {{ return(plain[1] if plain else none) }}
{% endmacro %}


{# A running column for each part of each feature. Features share the columns that have the same name. #}
{% macro running_columns(features) %}
    {% set columns = [] %}
    {% for feature in features %}
        {% for part in braze_currents.aggregate_plan(feature).parts %}
            {% set change = part.name ~ '_' ~ (feature.window_days or 'ever') %}
            {% do columns.append({
                'name': change ~ '_' ~ (feature.whose or 'any').replace(' ', '_'), 'change': change, 'part': part,
                'days': feature.window_days or 0, 'whose': feature.whose, 'merged': feature.name ~ '__merged_' ~ loop.index0,
            }) %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{#
    A query for a family's changes that bear on the batch: user_id, change_date and a column for each part and window.
    Activity has a row for every profile, even one with nothing to count. Traits have rows only for those in `changing`.
#}
{% macro running_changes(family, columns, days, totals) %}
    {%- set changes = columns | unique(attribute='change') | list %}
    {%- set start = braze_currents.batch_start() %}
    {%- set lengths = changes | map(attribute='days') | select | unique | sort %}
    {%- set lifetime = changes | rejectattr('days') | map(attribute='part') | list %}
    {%- set branches = ['ever'] * (lifetime | length > 0) + ['entering'] * (lengths | length > 0) + lengths %}
    {%- for branch in branches %}
    {%- set parts = [] %}
    select
        user_id,
        {{ 'known_date' if branch is string else 'greatest(known_date, event_date + ' ~ branch ~ ')' }} as change_date
        {%- for column in changes %},
        {% if branch == ('entering' if column.days else 'ever') or branch == column.days -%}
            {%- do parts.append(column.part) -%}
            {%- if branch == 'entering' and column.days != lengths[-1] -%}
                case when event_date > {{ start }} - {{ column.days }} then {{ column.part.name }} end
            {%- else -%}
                {{ '-' if branch is number }}{{ column.part.name }}
            {%- endif -%}
        {%- else -%} cast(null as {{ column.part.type }})
        {%- endif %} as {{ column.change }}
        {%- endfor %}
    {%- if branch == 'ever' %}
    from ({{ braze_currents.lifetime_history(lifetime, days, totals) }}) as lifetime
    where {{ 'true' if family == 'activity' else braze_currents.has_any(parts) }}
        {%- if family == 'traits' %} and user_id in (select user_id from changing){% endif %}
    {%- else %}
    from {{ days }}
    where {{ braze_currents.in_window(parts, lengths[-1] if branch is string else branch) }}
        {%- if branch is number %} and event_date < {{ braze_currents.batch_end() }} - {{ branch }}{% endif %}
    {%- endif %}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# Merges one day's changes over a customer's profiles. Sums run fastest with no nulls, and counts as doubles, which hold them exactly. #}
{% macro merge_changes(columns) %}
    {%- for column in columns | unique(attribute='name') %}
        {%- set change = braze_currents.for_customer(column.change, column.whose, braze_currents.is_own()) %}
        {% if braze_currents.running_function(column.part) == 'sum' -%}
            coalesce(sum({{ 'cast(' ~ change ~ ' as double)' if column.part.type == 'bigint' else change }}), 0)
        {%- else %}{{ column.part.merge.format(change) }}{% endif %} as {{ column.name }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The running values, named as merge_features() names them. #}
{% macro run_changes(columns, window) %}
    {%- for column in columns %}
        cast({{ braze_currents.running_function(column.part) }}({{ column.name }}) over {{ window }} as {{ column.part.type }})
            as {{ column.merged }}{{ ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}
