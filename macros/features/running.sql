{#
    The snapshot keeps most features as running values. A stored part is a change on the day that it becomes known
    and, in a window, the opposite change on the day that it leaves. So each is read once for a whole batch of days.
#}

{#
    Sorts features into `running` families, and `afresh` ones that must be aggregated again whenever they change. A family
    costs its columns times the days on which any of them changes, so what changes seldom is kept apart from daily activity.
#}
{% macro feature_families(features) %}
    {% set families = {'running': {}, 'afresh': {}} %}
    {% for feature in features %}
        {% set plan, functions = braze_currents.aggregate_plan(feature), [] %}
        {% for part in plan.parts %}
            {% do functions.append(braze_currents.running_function(part)) %}
        {% endfor %}
        {% if none not in functions and (not feature.window_days or functions | unique | list == ['sum']) %}
            {% set name = 'traits' if plan.topic == 'activity' and feature.aggregate == 'last' else plan.topic %}
            {% do families.running.setdefault(name, []).append(feature) %}
        {% else %}
            {% do families.afresh.setdefault('window_' ~ feature.window_days if feature.window_days else 'lifetime', []).append(feature) %}
        {% endif %}
    {% endfor %}
    {{ return(families) }}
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


{#
    A query for a family's changes that bear on the batch: user_id, change_date and a column for each part and window.
    Activity has a row for every profile, even one with nothing to count. Traits have rows only for those in `changing`.
#}
{% macro running_changes(family, columns, profile_days, totals) %}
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
    from ({{ braze_currents.lifetime_history(lifetime, profile_days, totals) }}) as lifetime
    where {{ 'true' if family == 'activity' else braze_currents.has_any(parts) }}
        {%- if family == 'traits' %} and user_id in (select user_id from changing){% endif %}
    {%- else %}
    from {{ profile_days }}
    where {{ braze_currents.in_window(parts, lengths[-1] if branch is string else branch) }}
        {%- if branch is number %} and event_date < {{ braze_currents.batch_end() }} - {{ branch }}{% endif %}
    {%- endif %}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# The profiles that have had a trait since the last totals that differs from the one there. Repeating one changes nothing. #}
{% macro profiles_with_new_traits(features, profile_days, totals) %}
    {%- set parts = braze_currents.feature_parts(features) -%}
    select since.user_id
    from (select * from {{ profile_days }} where {{ braze_currents.since_last_totals(parts) }}) as since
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
