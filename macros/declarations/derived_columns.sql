{#
    Declarations compile to columns over events. A `plan` collects them, each named after its SQL so that whatever two
    declarations share is computed once. It also collects the events used, the JSON paths read and the values to report.
#}
{% macro new_plan() %}
    {{ return({'columns': {}, 'paths': {}, 'events': [], 'reads': [], 'has_sql': []}) }}
{% endmacro %}


{# Adds a column, one step after those that it reads, and returns its name. #}
{% macro derived_column(plan, sql, identity=none) %}
    {% set name = 'd_' ~ local_md5(identity or sql)[:12] %}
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
    {% set item = braze_currents.list_item(document ~ '_texts', paths.index(path) + 1) %}
    {{ return(braze_currents.derived_column(plan, braze_currents.clean_text(item), tojson([document, path]))) }}
{% endmacro %}


{# The stored columns that declarations can read. #}
{% macro readable_columns() %}
    {{ return(['event_id', 'event_type', 'event_timestamp', 'create_timestamp', 'known_at', 'user_id', 'has_bad_json']
        + braze_currents.payload_columns() | list) }}
{% endmacro %}


{# CTEs that end in `derived`: the plan's events with its columns. Each JSON document is parsed in one call. #}
{% macro derived_events(plan, events) -%}
    derived_0 as (

        select
            {%- for document, paths in plan.paths.items() %}
            {{ braze_currents.json_texts(document if document == 'fields' else 'case when not has_bad_json then ' ~ document ~ ' end', paths) }}
                as {{ document }}_texts,
            {%- endfor %}
            {{ braze_currents.readable_columns() | join(', ') }}
        from {{ events }}
        where {{ braze_currents.is_event(plan.events) }}

    ),
    {%- set steps = plan.columns.values() | groupby('step') %}
    {%- for step, columns in steps %}

    derived_{{ step }} as (

        select
            {%- for column in columns %}
            {{ column.sql }} as {{ column.name }},
            {%- endfor %}
            *
        from derived_{{ step - 1 }}

    ),
    {%- endfor %}

    derived as (select * from derived_{{ steps | length }})
{%- endmacro %}
