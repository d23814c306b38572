{# The mapping in the var braze_fields or braze_rules. #}
{% macro declared(setting) %}
    {% set entries = var(setting, none) or {} %}
    {% if entries is not mapping or entries | reject('string') | list %}
        {% do braze_currents.refuse(setting, 'write it as a mapping from each name to its declaration.') %}
    {% endif %}
    {{ return(entries) }}
{% endmacro %}


{#
    One feature's or block's use of fields. `events` decide what a bare name means, `within` lists the fields and rules
    being compiled, `used` collects their declarations, and `reads` collects each value's reason for being skipped.
#}
{% macro new_use(plan, label, events=[]) %}
    {{ return({'plan': plan, 'label': label, 'events': events, 'within': [], 'used': {}, 'reads': []}) }}
{% endmacro %}


{# A use inside a field or rule, which means the same on every event. #}
{% macro use_within(use, setting, name) %}
    {% set label = setting ~ " '" ~ name ~ "'" %}
    {% set entry = braze_currents.declared(setting)[name] %}
    {% set step = label ~ (' before its rule' if use.is_in_rule and setting == 'braze_fields' else '') %}
    {% if step in use.within %}
        {% do braze_currents.refuse(label, 'it depends on itself, through ' ~ use.within | join(', ') ~ '. Break the circle.') %}
    {% endif %}
    {% do use.used.update({label: entry}) %}
    {{ return(dict(use, label=label, events=[], within=use.within + [step], is_in_rule=setting == 'braze_rules', field=name if setting == 'braze_fields')) }}
{% endmacro %}


{# A rule sees fields as they are before any rule, so it can test a field that it gates. #}
{% macro declared_field(use, name) %}
    {% set fields = braze_currents.declared('braze_fields') %}
    {% if name is not string or name not in fields %}
        {% do braze_currents.refuse(use.label, "braze_fields has no field '" ~ name ~ "'. Declare it, or use property.") %}
    {% endif %}
    {% set inner = braze_currents.use_within(use, 'braze_fields', name) %}
    {% set sources = ['property', 'attribute', 'column', 'when', 'zip', 'sql'] %}
    {% do braze_currents.check_keys(inner.label, fields[name], sources + ['type', 'required', 'check', 'rule']) %}
    {% do braze_currents.one_key_of(inner.label, fields[name], sources, true) %}
    {{ return(braze_currents.compile_field(dict(inner, reads=[]) if use.is_in_rule else inner, name, fields[name], not use.is_in_rule)) }}
{% endmacro %}


{% macro declared_rule(use, name, label) %}
    {% set rules = braze_currents.declared('braze_rules') %}
    {% if name is not string or name not in rules %}
        {% do braze_currents.refuse(label, "braze_rules has no rule '" ~ name ~ "'. Declare it there.") %}
    {% endif %}
    {{ return(braze_currents.compile_condition(braze_currents.use_within(use, 'braze_rules', name), rules[name])) }}
{% endmacro %}


{# What a bare name means: a declared field, or else a property. In a field's own declaration, its name is the property. #}
{% macro named_value(use, name, type='string', is_required=false) %}
    {% if name is string and name in braze_currents.declared('braze_fields') and name != use.field %}
        {{ return(braze_currents.declared_field(use, name)) }}
    {% endif %}
    {{ return(braze_currents.compile_field(use, name, {'property': name, 'type': type, 'required': is_required})) }}
{% endmacro %}


{# Returns the field's {column, kind}. The column is null where the value is missing or unusable. #}
{% macro compile_field(use, name, field, has_rule=true) %}
    {% set plan, types = use.plan, braze_currents.field_types() %}
    {% set type = field.get('type', 'boolean' if 'when' in field else 'string') %}
    {% set allowed = ['boolean'] if 'when' in field else types | reject('==', 'list' if 'zip' in field) | list %}
    {% if type not in allowed %}
        {% do braze_currents.refuse(use.label, 'type must be one of: ' ~ allowed | join(', ') ~ '.') %}
    {% elif field.get('required', true) is not boolean %}
        {% do braze_currents.refuse(use.label, 'required must be true or false.') %}
    {% endif %}

    {% set source = braze_currents.field_source(use, field, type) %}
    {% set parsed = source.parsed or braze_currents.parse_text(source.text, type) %}
    {% set value = {
        'column': parsed if parsed in plan.columns else braze_currents.derived_column(plan, parsed),
        'kind': 'pairs' if 'zip' in field else types[type].kind,
    } %}

    {% set gates = [] %}
    {% if 'check' in field %}
        {% set check = braze_currents.sql_condition(dict(use, own=value), field.check) if field.check is string
            else braze_currents.compile_test(use, name, field.check, value) %}
        {% do gates.append((check, 'fails its check')) %}
    {% endif %}
    {% if 'rule' in field and has_rule %}
        {% do gates.append((braze_currents.declared_rule(use, field.rule, use.label), 'fails the rule ' ~ field.rule)) %}
    {% endif %}

    {# profile.Update holds only what changed, so an absent attribute is normal. #}
    {% set is_required = field.get('required', 'attribute' not in field) %}
    {% set unusable = 'items and values do not pair up' if 'zip' in field else types[type].reason %}
    {% if is_required or unusable or gates or source.failed %}
        {% set reason -%}
            case
                {% if source.failed %}when {{ source.failed }} then 'its SQL failed'{% endif %}
                when {{ source.text }} is null then {{ "case when has_bad_json then 'invalid JSON' else 'missing' end" if is_required else 'null' }}
                {% if unusable %}when {{ value.column }} is null then '{{ unusable }}'{% endif %}
                {% for gate, why in gates %}when not coalesce({{ gate }}, false) then {{ braze_currents.text(why) }} {% endfor %}
            end
        {%- endset %}
        {% do use.reads.append({'field': name if name is string else name | join('.'), 'reason': reason}) %}
    {% endif %}
    {% if gates %}
        {% set gated = 'case when ' ~ gates | map('first') | join(' and ') ~ ' then ' ~ value.column ~ ' end' %}
        {% do value.update({'column': braze_currents.derived_column(plan, gated)}) %}
    {% endif %}
    {{ return(value) }}
{% endmacro %}


{# Where a field comes from: its `text`, null if missing; `parsed`, if that is not the text read as its type; `failed`. #}
{% macro field_source(use, field, type) %}
    {% set plan = use.plan %}
    {% if 'when' in field %}
        {% set column = braze_currents.derived_column(plan, braze_currents.compile_condition(use, field.when)) %}
        {{ return({'text': column, 'parsed': column}) }}
    {% elif 'sql' in field %}
        {% set text = 'cast(' ~ braze_currents.user_sql(use, field.sql) ~ ' as ' ~ dbt.type_string() ~ ')' %}
        {{ return({
            'text': braze_currents.derived_column(plan, braze_currents.attempt(text)),
            'failed': braze_currents.attempt(text ~ ' is null') ~ ' is null',
        }) }}
    {% elif 'zip' in field %}
        {% set texts = [] %}
        {% for name in field.zip if braze_currents.is_list(field.zip) and name is string %}
            {% do texts.append(braze_currents.named_value(use, name)) %}
        {% endfor %}
        {% if texts | map(attribute='kind') | list != ['string', 'string'] %}
            {% do braze_currents.refuse(use.label, 'zip must list two properties or string fields: the items, then their values.') %}
        {% endif %}
        {% set columns = texts | map(attribute='column') | list %}
        {{ return({'text': 'coalesce(' ~ columns | join(', ') ~ ')', 'parsed': braze_currents.zip_texts(plan, columns[0], columns[1], type)}) }}
    {% elif 'column' in field %}
        {{ return({'text': braze_currents.braze_field(use, field.column)}) }}
    {% elif 'attribute' in field %}
        {{ return({'text': braze_currents.json_column(plan, 'custom_attributes', braze_currents.json_path(use, field.attribute))}) }}
    {% endif %}
    {{ return({'text': braze_currents.property_text(use, field.property)}) }}
{% endmacro %}


{% macro json_path(use, given) %}
    {% set path = given | list if braze_currents.is_list(given) else [given] %}
    {% if not path or path | reject('string') | reject('integer') | list %}
        {% do braze_currents.refuse(use.label, 'name a property with text, or a nested one with a list such as [address, city]. Quote names such as "on".') %}
    {% endif %}
    {{ return(path) }}
{% endmacro %}


{# A key of the customer's own JSON. On a Currents type it is Braze's field of that name, where there is one. #}
{% macro property_text(use, name) %}
    {% set types = braze_currents.currents_types(use.events) %}
    {% set without_json = types | reject('in', ['users.behaviors.CustomEvent', 'users.behaviors.Purchase']) | list %}
    {% if types and not use.events | reject('in', without_json) | list %}
        {{ return(braze_currents.braze_field(use, name)) }}
    {% endif %}
    {% set own = braze_currents.json_column(use.plan, 'properties', braze_currents.json_path(use, name)) %}
    {% if (without_json if name == 'is_human' else types) and braze_currents.is_readable(name) %}
        {{ return(braze_currents.derived_column(use.plan, 'coalesce(' ~ braze_currents.braze_field(use, name) ~ ', ' ~ own ~ ')')) }}
    {% endif %}
    {{ return(own) }}
{% endmacro %}


{% macro is_readable(name) %}
    {% set shown = braze_currents.shown_fields() %}
    {% set keys = ['event_id', 'event_type', 'event_timestamp', 'create_timestamp', 'user_id', 'external_user_id', 'app_id', 'app_group_id', 'is_human'] %}
    {{ return(name is string and (shown is none or name in shown or name in keys)) }}
{% endmacro %}


{# One of Braze's own fields as text, if marts may show it. #}
{% macro braze_field(use, name) %}
    {% if not braze_currents.is_readable(name) %}
        {% do braze_currents.check_event_types(use.label, use.events) %}
        {% do braze_currents.refuse(use.label, "'" ~ name ~ "' is not one of Braze's fields that marts show. If it is a custom attribute, "
            ~ "use attribute. If it is Braze's, add it to braze_shown_fields or set include_pii.") %}
    {% endif %}
    {% set cleaned = {'session_id': 'lower(session_id)', 'price': "case when event_type = 'users.behaviors.Purchase' then order_total end"} %}
    {% if name in cleaned or name in braze_currents.readable_columns() %}
        {{ return(braze_currents.derived_column(use.plan, 'cast(' ~ cleaned.get(name, name) ~ ' as ' ~ dbt.type_string() ~ ')')) }}
    {% endif %}
    {{ return(braze_currents.json_column(use.plan, 'fields', [name])) }}
{% endmacro %}


{# The columns of int_braze_events that a user's SQL can read, with their types. #}
{% macro readable_columns() %}
    {% set text = dbt.type_string() %}
    {{ return(dict(
        braze_currents.payload_columns(), event_id=text, event_type=text, user_id=text, has_bad_json='boolean', is_human='boolean',
        event_timestamp='timestamp', create_timestamp='timestamp', known_at='timestamp'
    )) }}
{% endmacro %}
