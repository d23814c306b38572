{# A table's columns as {Avro's name: {sql, type}}, for a query that calls the table `source`. #}
{% macro raw_columns(relation) %}
    {% set described = relation %}
    {# Postgres's information schema leaves out materialized views. #}
    {% if relation.type == 'materialized_view' and target.type == 'postgres' %}
        {% do braze_currents.scratch('braze_layout', 'select * from ' ~ relation ~ ' limit 0') %}
        {% set described = relation.replace_path(schema=none, identifier='braze_layout') %}
    {% endif %}
    {% set columns = {} %}
    {% for column in adapter.get_columns_in_relation(described) %}
        {% set type = 'array' if column.mode == 'REPEATED' else column.dtype %}
        {% do columns.update({column.name | lower: {'sql': 'source.' ~ braze_currents.identifier(column.name), 'type': type | lower}}) %}
    {% endfor %}

    {# An external table can hold each whole record as JSON. Its fields are then read from there. #}
    {% set record = 'id' not in columns and (columns.get('value') or columns.get('record')) %}
    {% if record %}
        {% set document = braze_currents.value_text(record.sql, record.type) %}
        {% for name in braze_currents.landed_fields() if name not in columns %}
            {% do columns.update({name: {'sql': braze_currents.json_text(document, name), 'type': 'text', 'record': document}}) %}
        {% endfor %}
    {% endif %}

    {# In Braze's share, X_API_ID is what Avro calls x_id, and X_ID is internal. #}
    {% set is_shared = braze_currents.is_share_view(relation) %}
    {% if is_shared or 'sf_created_at' in columns or 'db_created_at' in columns %}
        {% for name in ['app', 'app_group', 'campaign', 'message_variation', 'canvas', 'canvas_variation', 'canvas_step'] if is_shared %}
            {% do columns.pop(name ~ '_id', none) %}
        {% endfor %}
        {% for name in columns | list if name.endswith('_api_id') %}
            {% do columns.update({name[:-7] ~ '_id': columns.pop(name)}) %}
        {% endfor %}
    {% endif %}
    {% if 'time_zone' in columns and 'timezone' not in columns %}
        {% do columns.update({'timezone': columns.pop('time_zone')}) %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{% macro is_share_view(relation) %}
    {{ return(braze_currents.without_share_suffix(relation.identifier) != relation.identifier.lower()) }}
{% endmacro %}


{# The select list that lands a table's row: a text column for each landed field, and the rest as JSON in `fields`. #}
{% macro raw_fields(columns, type_sql) %}
    {% set landed = braze_currents.landed_fields() %}
    {% set left_out = braze_currents.load_time_names() + ['date'] %}
    {% set texts, rest = {}, {} %}
    {# No field of Braze's starts with an underscore, as loaders' own columns do. #}
    {% for name, column in columns.items() if name not in left_out and not name.startswith('_') %}
        {% set value = braze_currents.raw_value(name, column) %}
        {# A loader's event_type repeats the table's type. A geofence event's says whether it is an entry or an exit. #}
        {% if name == 'event_type' %}
            {% do value.update(json='case when lower(' ~ value.text ~ ') <> lower(' ~ type_sql ~ ') then ' ~ value.text ~ ' end') %}
        {% endif %}
        {% do texts.update({name: value.text}) %}
        {% do rest.update({name: value.json}) if landed.get(name, true) %}
    {% endfor %}
    {%- for name in landed %}
        {{ texts.get(name, braze_currents.as_text('null')) }} as {{ name }},
    {%- endfor %}
        {%- if columns.id.record %}
        {{ braze_currents.json_pick(columns.id.record, without=landed.items() | rejectattr(1) | map('first') | list) }} as fields
        {%- else %}
        {{ braze_currents.json_object(rest) if rest else "'{}'" }} as fields
        {%- endif %}
{% endmacro %}


{# A column as `text` and for `json`, as Avro would have held it, whatever type its loader chose. #}
{% macro raw_value(name, column) %}
    {% set type = column.type %}
    {% set value = braze_currents.readable_json(column.sql) if type == 'json' else column.sql %}
    {% set text = braze_currents.value_text(value, type) %}
    {% if type.startswith('timestamp') and not type.endswith(']') %}
        {% set value = braze_currents.as_utc(value, type) %}
        {% if name in ('time', 'time_ms') %}
            {% set units = 'floor(' ~ braze_currents.to_micros(value) ~ ' / ' ~ ('1000000.0' if name == 'time' else '1000.0') ~ ')' %}
            {% set value = 'case when ' ~ value ~ " between timestamp '0001-01-01 00:00:00' and timestamp '9999-12-31 23:59:59' then cast(" ~ units ~ ' as bigint) end' %}
        {% endif %}
        {% set text = braze_currents.value_text(value, 'timestamp') %}
    {% elif modules.re.fullmatch('double( precision)?|float(64)?|real|(decimal|(big)?numeric|number)[\\d, ()]*', type) %}
        {% if name in ('price', 'duration') %}
            {% set value = braze_currents.clean_float(text) if type.startswith(('double', 'float')) else value %}
        {% else %}
            {% set whole = 'case when abs(' ~ value ~ ') < 9e18 and ' ~ value ~ ' = floor(' ~ value ~ ') then cast(' ~ value ~ ' as bigint) end' %}
            {% set text = 'coalesce(' ~ braze_currents.value_text(whole, 'bigint') ~ ', ' ~ text ~ ')' %}
            {% set value = 'case when abs(' ~ value ~ ') < 1e308 then ' ~ value ~ ' end' %}
        {% endif %}
    {% endif %}
    {{ return({'text': text, 'json': value}) }}
{% endmacro %}
