{# An aggregate as it is declared, in a feature, a block or a window. #}

{% macro aggregate_keys() %}
    {{ return(['name', 'event', 'where', 'aggregate', 'property', 'attribute', 'column', 'field', 'type', 'key', 'limit']) }}
{% endmacro %}


{# For each aggregate, the kinds of value that it takes. The first is how it reads a property; none is no value. #}
{% macro aggregate_kinds() %}
    {% set single = ['string', 'number', 'boolean', 'timestamp'] %}
    {% set every = single + ['list', 'pairs'] %}
    {{ return({
        'count': every + [none], 'days_since_last': every + [none], 'any': ['boolean', none],
        'sum': ['number'], 'avg': ['number'], 'min': ['number', 'timestamp', 'string'], 'max': ['number', 'timestamp', 'string'],
        'first': single, 'last': single, 'count_distinct': every, 'list': every, 'set': every, 'map': single + ['pairs', none],
    }) }}
{% endmacro %}


{# A column for the events of a use that meet the entry's `where`. What it reads is reported on all those events. #}
{% macro compile_match(use, entry, used_by) %}
    {% set match = braze_currents.derived_column(use.plan, braze_currents.is_event(use.events)) %}
    {% if 'where' not in entry %}
        {{ return(match) }}
    {% endif %}
    {% set condition = braze_currents.compile_condition(use, entry.where) %}
    {% do braze_currents.report_reads(use, used_by, match) %}
    {{ return(braze_currents.derived_column(use.plan, match ~ ' and ' ~ condition)) }}
{% endmacro %}


{% macro report_reads(use, used_by, match) %}
    {% for read in use.reads %}
        {% do use.plan.reads.append(dict(read, used_by=used_by, match=match)) %}
    {% endfor %}
    {% do use.reads.clear() %}
{% endmacro %}


{# Checks an aggregate, and adds what each event contributes to it to the plan. #}
{% macro compile_aggregate(use, entry, used_by) %}
    {% set label, aggregate, all_kinds = use.label, entry.get('aggregate'), braze_currents.aggregate_kinds() %}
    {% if aggregate is not string or aggregate not in all_kinds %}
        {% do braze_currents.refuse(label, 'aggregate must be one of: ' ~ all_kinds | join(', ') ~ '.') %}
    {% endif %}
    {% set kinds = all_kinds[aggregate] %}
    {% set source = braze_currents.one_key_of(label, entry, ['property', 'attribute', 'column', 'field'], none not in kinds) %}
    {% if 'type' in entry and source in (none, 'field') %}
        {% do braze_currents.refuse(label, 'type goes with property, attribute or column. Remove it, or set it on the field.') %}
    {% elif 'limit' in entry and aggregate not in ('list', 'set', 'map') %}
        {% do braze_currents.refuse(label, 'limit goes with list, set or map. Remove it.') %}
    {% endif %}
    {% do braze_currents.check_whole_number(label, entry, 'limit', 10000) %}

    {% set match = braze_currents.compile_match(use, entry, used_by) %}
    {% set value = {} if not source else braze_currents.declared_field(use, entry.field) if source == 'field'
        else braze_currents.compile_field(use, entry[source], {source: entry[source], 'type': entry.get('type', kinds[0])}) %}
    {% set key = braze_currents.named_value(use, entry.key, is_required=true) if 'key' in entry else {} %}
    {% do braze_currents.report_reads(use, used_by, match) %}
    {% if value and value.kind not in kinds %}
        {% do braze_currents.refuse(label, aggregate ~ ' does not fit a ' ~ value.kind ~ ' value. Change the aggregate, or give the value a type that it takes: '
            ~ kinds | select | join(', ') ~ '.') %}
    {% elif ('key' in entry) != (aggregate == 'map' and value.kind != 'pairs') %}
        {% do braze_currents.refuse(label, 'key goes with map, unless its field is a zip. ' ~ ('Remove it.' if key else 'Add the name of a property or field.')) %}
    {% elif key.kind == 'pairs' or (key.kind == 'list' and value) %}
        {% do braze_currents.refuse(label, 'key must be a single value, or a list whose items are counted. Choose another.') %}
    {% endif %}

    {% set conditions = [match] %}
    {% for given in [value, key] if given %}
        {% do conditions.append(given.column ~ ('' if aggregate == 'any' else ' is not null')) %}
    {% endfor %}
    {% set order = braze_currents.sortable_time('event_timestamp', 'users.profile.Update' in use.events and 'time_ms', 'event_id') %}
    {% for part in braze_currents.parts_of(entry) %}
        {% set row = braze_currents.contribution(part, value, key, order) %}
        {% do use.plan.contributions.update({part.name: 'case when ' ~ conditions | join(' and ') ~ ' then ' ~ row ~ ' end'}) %}
    {% endfor %}
{% endmacro %}
