{# Each table of the source that is named after a Currents type, with the SQL that reads it. #}
{% macro raw_tables(build) %}
    {% set database, schema = build.source.database, build.source.schema %}
    {% set tables = [] %}
    {% for name, event_type in braze_currents.event_types_of(braze_currents.table_names(database, schema) | sort).items() %}
        {% set parts = [] %}
        {% for part in [database, schema, name] if part %}
            {% do parts.append(braze_currents.identifier(part)) %}
        {% endfor %}
        {% do tables.append(dict(braze_currents.raw_table(parts | join('.'), schema ~ '.' ~ name, build), event_type=event_type)) %}
    {% endfor %}
    {{ return(tables) }}
{% endmacro %}


{% macro raw_table(relation, label, build) %}
    {% set columns = braze_currents.raw_columns(relation, label) %}
    {% set given = braze_currents.setting('currents_loaded_at_column') %}
    {% set load_columns = ([given | lower] if given else []) + [
        'sf_created_at', 'db_created_at', 'loaded_at', '_loaded_at', '_fivetran_synced', '_airbyte_extracted_at', '_sdc_batched_at',
    ] %}
    {% set load_column = load_columns | select('in', columns) | first %}
    {% if not load_column %}
        {% do braze_currents.stop(label ~ ' has no load-time column, so there is no telling when its rows became known. Name one in currents_loaded_at_column. Looked for: '
            ~ load_columns | join(', ') ~ '.') %}
    {% elif not modules.re.search('date|time|char|string|text', columns[load_column].type) %}
        {% do braze_currents.stop('The load time of ' ~ label ~ ', ' ~ load_column ~ ', is of type ' ~ columns[load_column].type
            ~ '. Name a timestamp in currents_loaded_at_column, or convert it in a view.') %}
    {% endif %}
    {% set loaded_at = braze_currents.utc(columns[load_column].sql, columns[load_column].type) %}
    {% set as_of = braze_currents.literal(build.as_of) %}
    {# A row with no believable load time is taken as delivered now. #}
    {% set loaded_at = 'case when ' ~ loaded_at ~ " >= timestamp '2010-01-01 00:00:00' then " ~ loaded_at ~ ' end' %}
    {% set delivered_at = 'coalesce(' ~ loaded_at ~ ', ' ~ as_of ~ ')' %}

    {% set named = braze_currents.landed_fields() %}
    {% set fields, rest = {}.fromkeys(named, 'cast(null as string)'), {} %}
    {# No field of Braze's starts with an underscore, as loaders' own columns do, or is named as its folders are. #}
    {% for name, column in columns.items() if name not in load_columns + ['event_type', 'date'] and not name.startswith('_') %}
        {% set value = braze_currents.raw_value(name, column) %}
        {% do fields.update({name: value.text}) if name in named %}
        {% do rest.update({name: value.json}) if named.get(name, true) %}
    {% endfor %}
    {{ return({
        'relation': relation, 'fields': fields, 'rest': rest, 'delivered_at': delivered_at,
        'slice': braze_currents.text(label ~ '@') ~ " || coalesce(cast(date_trunc('hour', " ~ loaded_at ~ ") as string), 'no load time')",
        'is_due': delivered_at ~ ' <= ' ~ as_of ~ (' and ' ~ delivered_at ~ ' >= ' ~ braze_currents.literal(build.load_from) if build.load_from else ''),
    }) }}
{% endmacro %}


{# A table's columns as {Avro's name: {sql, type}}. In Braze's share, X_API_ID is what Avro calls x_id, and X_ID is internal. #}
{% macro raw_columns(relation, label) %}
    {% set columns = {} %}
    {% for row in braze_currents.fetch('describe select * from ' ~ relation) %}
        {% set name, type = (row.values() | list)[:2] %}
        {% do columns.update({name | lower: {'sql': braze_currents.identifier(name), 'type': type | lower}}) %}
    {% endfor %}
    {% set is_shared = label.lower().endswith('_shared') %}
    {% for name in ['app', 'app_group', 'campaign', 'message_variation', 'canvas', 'canvas_variation', 'canvas_step'] if is_shared %}
        {% do columns.pop(name ~ '_id', none) %}
    {% endfor %}
    {% if is_shared or 'sf_created_at' in columns or 'db_created_at' in columns %}
        {% for name in columns | list if name.endswith('_api_id') %}
            {% do columns.update({name[:-7] ~ '_id': columns.pop(name)}) %}
        {% endfor %}
    {% endif %}
    {{ return(columns) }}
{% endmacro %}


{# A column as `text` and for `json`, as Avro would have held it, whatever type its loader chose. #}
{% macro raw_value(name, column) %}
    {% set value, type = column.sql, column.type %}
    {% set text = braze_currents.column_text(value, type) %}
    {% if type.startswith('timestamp') %}
        {% set value = braze_currents.utc(value, type) %}
        {% if name in ('time', 'time_ms') %}
            {% set value = 'cast(floor(' ~ braze_currents.to_micros(value) ~ ' / ' ~ (1000000 if name == 'time' else 1000) ~ ') as bigint)' %}
        {% endif %}
        {% set text = 'cast(' ~ value ~ ' as string)' %}
    {% elif modules.re.fullmatch('double|float|decimal\\([\\d, ]+\\)', type) %}
        {% if name in ('price', 'duration') %}
            {% set value = braze_currents.clean_float(value) if type == 'double' else value %}
        {% else %}
            {% set whole = 'try_cast(' ~ value ~ ' as bigint)' %}
            {% set text = 'case when ' ~ whole ~ ' = ' ~ value ~ ' then cast(' ~ whole ~ ' as string) else ' ~ text ~ ' end' %}
            {% set value = 'case when abs(' ~ value ~ ') < 1e308 then ' ~ value ~ ' end' %}
        {% endif %}
    {% endif %}
    {{ return({'text': text, 'json': value}) }}
{% endmacro %}
