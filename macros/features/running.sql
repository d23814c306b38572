{#
    The snapshot keeps most features as running values. A stored part is a change on the day that it becomes known
    and, in a window, the opposite change on the day that it leaves. So each is read once for a whole batch of days.
#}

{# Sorts features: `running`, and the `windows` and `lifetimes` that must be aggregated afresh for each day. #}
{% macro feature_kinds(features) %}
    {% set kinds = {'running': [], 'windows': [], 'lifetimes': []} %}
    {% for feature in features %}
        {% set functions = [] %}
        {% for part in braze_currents.aggregate_plan(feature).parts %}
            {% do functions.append(braze_currents.running_function(part)) %}
        {% endfor %}
        {% set can_run = functions | unique | list == ['sum'] if feature.window_days else none not in functions %}
        {% do kinds['running' if can_run else 'windows' if feature.window_days else 'lifetimes'].append(feature) %}
    {% endfor %}
    {{ return(kinds) }}
{% endmacro %}


{# The part's merge as a window function, if it is a plain one. #}
{% macro running_function(part) %}
    {% set plain = modules.re.fullmatch('(?:cast\\()?(sum|min|max|bool_or)\\(\\{0\\}\\)(?: as [\\w(), ]+\\))?', part.merge) %}
    {{ return(plain[1] if plain else none) }}
{% endmacro %}


{# One running column for each part and window, and for each of `own` and `other` profiles where they are told apart. #}
{% macro running_columns(features) %}
    {% set columns = [] %}
    {% for feature in features %}
        {% for part in braze_currents.aggregate_plan(feature).parts %}
            {% for whose in {'own': ['own'], 'own first': ['own', 'other']}.get(feature.whose, ['any']) %}
                {% set change = part.name ~ '_' ~ (feature.window_days or 'ever') %}
                {% do columns.append({
                    'name': change ~ '_' ~ whose, 'change': change, 'part': part, 'days': feature.window_days or 0, 'whose': whose,
                    'function': braze_currents.running_function(part), 'feature': feature.name,
                }) %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(columns) }}
{% endmacro %}


{# A query for the changes that bear on the batch: user_id, change_date and a column for each part and window. #}
{% macro running_changes(columns, profile_days, totals) %}
    {%- set changes = columns | unique(attribute='change') | list %}
    {%- set start = braze_currents.batch_start() %}
    {%- set lengths = changes | map(attribute='days') | select | unique | sort %}
    {%- set lifetime_parts = changes | rejectattr('days') | map(attribute='part') | list %}
    select
        user_id,
        known_date as change_date
        {%- for column in changes %},
        {{ 'cast(null as ' ~ column.part.type ~ ')' if column.days else column.part.name }} as {{ column.change }}
        {%- endfor %}
    from ({{ braze_currents.lifetime_history(lifetime_parts, profile_days, totals) }}) as lifetime
    {%- for leaving in [0] + lengths %}
    {%- set length = leaving or lengths[-1] %}

    union all

    select
        user_id,
        {{ 'greatest(known_date, event_date + ' ~ leaving ~ ')' if leaving else 'known_date' }} as change_date
        {%- for column in changes %},
        {% if column.days and not leaving -%} case when event_date > {{ start }} - {{ column.days }} then {{ column.part.name }} end
        {%- elif column.days and column.days == leaving -%} -{{ column.part.name }}
        {%- else -%} null
        {%- endif %} as {{ column.change }}
        {%- endfor %}
    from {{ profile_days }}
    where {{ braze_currents.in_window(length) }}{% if leaving %} and event_date < {{ braze_currents.batch_end() }} - {{ leaving }}{% endif %}
    {%- endfor %}
{% endmacro %}


{# Merges one day's changes over a customer's profiles. #}
{% macro merge_changes(columns, is_own) %}
    {%- for column in columns | unique(attribute='name') %}
        {%- set condition = {'own': is_own, 'other': 'not (' ~ is_own ~ ')'}.get(column.whose) %}
        {{ column.part.merge.format('case when ' ~ condition ~ ' then ' ~ column.change ~ ' end' if condition else column.change) }} as {{ column.name }}
        {{- ',' if not loop.last }}
    {%- endfor %}
{%- endmacro %}


{# The running values, named as merge_features() names them. A count that falls to 0 is null again, as if it never rose. #}
{% macro run_changes(columns, window) %}
    {%- set selected = [] %}
    {%- for feature, own_columns in columns | groupby('feature') %}
        {%- for name in own_columns | map(attribute='change') | unique %}
            {%- set values = [] %}
            {%- for column in own_columns if column.change == name %}
                {%- set value = 'cast(' ~ column.function ~ '(' ~ column.name ~ ') over ' ~ window ~ ' as ' ~ column.part.type ~ ')' %}
                {%- do values.append('nullif(' ~ value ~ ', 0)' if column.days and column.part.type == 'bigint' else value) %}
            {%- endfor %}
            {%- do selected.append(('coalesce(' ~ values | join(', ') ~ ')' if values[1:] else values[0]) ~ ' as ' ~ feature ~ '__merged_' ~ loop.index0) %}
        {%- endfor %}
    {%- endfor %}
    {{- selected | join(',\n        ') }}
{%- endmacro %}
