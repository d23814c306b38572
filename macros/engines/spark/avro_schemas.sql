{# Turns the schemas of Avro files into the few shapes that Spark reads them by. #}

{#
    Spark reads many files at once only under one schema, and gives a file null for the fields that it lacks. So schemas
    whose common fields agree in type share a shape. Returns [{fields: {name: type}, schemas: [id]}], and sets each
    schema's `event_type`, or its `error`.
#}
{% macro avro_shapes(schemas) %}
    {% set shapes = [] %}
    {% for schema in schemas %}
        {% set record = fromjson(schema.avro_schema, none) %}
        {% set fields = braze_currents.avro_fields(record) if record is mapping and record.name is string else none %}
        {% if fields %}
            {% set name = record.name if '.' in record.name else [record.namespace, record.name] | select | join('.') %}
            {% do schema.update({'event_type': name if name.startswith(('users.', 'agentconsole.'))
                else modules.re.sub('^.*?\\.(?:inner\\.|(?=users\\.|agentconsole\\.))', '', name)}) %}
            {% set fitting = [] %}
            {% for shape in shapes %}
                {% set both = dict(shape.fields, **fields) %}
                {% do fitting.append(shape) if both == dict(fields, **shape.fields) and both | unique | list | length == both | length %}
            {% endfor %}
            {% do shapes.append({'fields': {}, 'schemas': []}) if not fitting %}
            {% set shape = fitting[0] if fitting else shapes[-1] %}
            {% do shape.fields.update(fields) %}
            {% do shape.schemas.append(schema.schema_id) %}
        {% else %}
            {% do schema.update({'error': 'its Avro schema is invalid, is not a record, or reuses a named type or a field name'}) %}
        {% endif %}
    {% endfor %}
    {{ return(shapes) }}
{% endmacro %}


{# A record's fields as {name: Spark type}, or none if Spark cannot read one of them. #}
{% macro avro_fields(record) %}
    {% set given = record.fields if record.fields is sequence else [] %}
    {% set fields = {} %}
    {% for field in given if field is mapping and field.name is string and field.type not in ('null', ['null']) %}
        {% do fields.update({field.name: braze_currents.avro_type(field.type)}) %}
    {% endfor %}
    {{ return(none if none in fields.values() or fields | unique | list | length < fields | length else fields) }}
{% endmacro %}


{% macro avro_type(type) %}
    {% if type is string %}
        {{ return({'string': 'string', 'enum': 'string', 'int': 'int', 'long': 'bigint', 'float': 'float', 'double': 'double',
            'boolean': 'boolean', 'bytes': 'binary', 'fixed': 'binary'}.get(type)) }}
    {% elif type is mapping and type.type in ('array', 'map') %}
        {% set inner = braze_currents.avro_type(type.get('items', type.get('values'))) %}
        {{ return(inner and ('array<' if type.type == 'array' else 'map<string, ') ~ inner ~ '>') }}
    {% elif type is mapping and type.type != 'record' %}
        {{ return(braze_currents.avro_type(type.type)) }}
    {% endif %}
    {% set members = braze_currents.avro_fields(type) if type is mapping else {} %}
    {% for member in type | reject('==', 'null') if type is sequence and type is not mapping %}
        {% do members.update({'member' ~ loop.index0: braze_currents.avro_type(member)}) %}
    {% endfor %}
    {% if not members or none in members.values() %}
        {{ return(none) }}
    {% elif type is not mapping and (members | length == 1 or members.values() | sort in (['bigint', 'int'], ['double', 'float'])) %}
        {{ return(members.values() | sort | first) }}
    {% endif %}
    {% set parts = [] %}
    {% for name, member in members.items() %}
        {% do parts.append(braze_currents.identifier(name) ~ ': ' ~ member) %}
    {% endfor %}
    {{ return('struct<' ~ parts | join(', ') ~ '>') }}
{% endmacro %}


{# A field as `text` or for `json`. Spark reads a union of several types as a struct with one member set. #}
{% macro avro_value(column, type, form) -%}
    {%- if modules.re.fullmatch('struct<(`member\\d+`: \\w+(, )?)+>', type) -%}
        coalesce({% for member in modules.re.findall('`(member\\d+)`', type) -%}
            cast({{ column }}.{{ member }} as {{ 'string' if form == 'text' else 'variant' }}){{ ', ' if not loop.last }}
        {%- endfor %})
    {%- elif form == 'text' -%} {{ braze_currents.column_text(column, type) }}
    {%- elif type in ('float', 'double') -%} case when abs({{ column }}) < double('inf') then {{ column }} end
    {%- else -%} {{ column }}
    {%- endif -%}
{%- endmacro %}
