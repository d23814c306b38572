{#
    Declarations compile to columns over events. A `plan` collects them, each named after its SQL so that whatever two
    declarations share is computed once. It also collects the events used, the JSON paths read, what each event
    contributes to each part, and the values to report.
#}
{% macro new_plan() %}
    {{ return({'columns': {}, 'paths': {}, 'events': [], 'contributions': {}, 'reads': [], 'has_sql': []}) }}
{% endmacro %}


{# Adds a column, one step after those that it reads, and returns its name. #}
{% macro derived_column(plan, sql) %}
    {% set name = 'd_' ~ local_md5(sql)[:12] %}
    {% if name not in plan.columns %}
        {% set steps = [0] %}
        {% for input in modules.re.findall('d_[0-9a-f]{12}', sql) if input in plan.columns %}
            {% do steps.append(plan.columns[input].step) %}
        {% endfor %}
        {% do plan.columns.update({name: {'name': name, 'sql': sql, 'step': steps | max + 1}}) %}
    {% endif %}
    {{ return(name) }}
{% endmacro %}


{# The text at a path in one of an event's JSON documents. #}
{% macro json_column(plan, document, path) %}
    {% set paths = plan.paths.setdefault(document, []) %}
    {% do paths.append(path) if path not in paths %}
    {{ return(braze_currents.derived_column(plan, braze_currents.clean_text(braze_currents.list_item(document ~ '_texts', paths.index(path) + 1)))) }}
{% endmacro %}


{# A query for the plan's events among `events`, with its columns and parts. Each JSON document is parsed in one call. #}
{% macro derived_events(plan, events) -%}
    {%- set hint = braze_currents.stepwise() if plan.paths else '' %}
    with derived_0 as {{ hint }} (
        select
            {%- for document, paths in plan.paths.items() %}
            {{ braze_currents.json_texts(document if document == 'fields' else 'case when not has_bad_json then ' ~ document ~ ' end', paths) }} as {{ document }}_texts,
            {%- endfor %}
            *
        from {{ events }}
        where {{ braze_currents.is_event(plan.events) }}
    )
    {%- set steps = plan.columns.values() | groupby('step') %}
    {%- for step, columns in steps %},

    derived_{{ step }} as {{ hint }} (
        select
            {%- for column in columns %}
            {{ column.sql }} as {{ column.name }},
            {%- endfor %}
            *
        from derived_{{ step - 1 }}
    )
    {%- endfor %}

    select
        {%- for name, sql in plan.contributions.items() %}
        {{ sql }} as {{ name }},
        {%- endfor %}
        *
    from derived_{{ steps | length }}
{%- endmacro %}
