{# The user's features, in the form of the built-in ones, each with a `definition` that changes when it does. #}
{% macro declared_features() %}
    {# A build asks a dozen times, and `graph` is the one mapping that dbt shares between its nodes. #}
    {% set compiled = graph.setdefault('braze_declared_features', {}) if execute else {} %}
    {% set key = [invocation_id, var('braze_features', none), var('braze_fields', none), var('braze_rules', none)] | string %}
    {% do compiled.update({key: braze_currents.compile_features(braze_currents.new_plan())}) if key not in compiled %}
    {{ return(compiled[key]) }}
{% endmacro %}


{% macro compile_features(plan) %}
    {% set entries = braze_currents.setting('braze_features') or [] %}
    {% if entries is not sequence or entries is string or entries is mapping %}
        {% do braze_currents.refuse('braze_features', 'write it as a list, with one mapping for each feature.') %}
    {% endif %}
    {% set taken = entries and ['snapshot_date', 'customer_id', 'user_id']
        + (braze_currents.built_in_features() + braze_currents.profile_features()) | map(attribute='name') | list %}
    {% set features = [] %}
    {% for entry in entries %}
        {% set label = 'braze_features ' ~ ("'" ~ entry.name ~ "'" if entry is mapping and entry.name else 'entry ' ~ loop.index) %}
        {% do braze_currents.check_keys(label, entry, braze_currents.aggregate_keys() + ['window_days', 'description']) %}
        {% do braze_currents.check_column_name(label, entry.get('name'), taken) %}
        {% do braze_currents.check_whole_number(label, entry, 'window_days', 3660) %}
        {# An attribute alone is its latest value, the survivor's own first, as with the built-in country. #}
        {% set entry = dict({'event': 'users.profile.Update', 'aggregate': 'last'}, **entry) if 'attribute' in entry else entry %}
        {% set use = braze_currents.new_use(plan, label, braze_currents.event_list(label, entry)) %}
        {% set feature = braze_currents.compile_aggregate(use, entry, entry.name) %}
        {% do plan.events.extend(use.events) %}
        {% do features.append(dict(
            feature, topic='declared', steps=['declared'], window_days=entry.get('window_days'), label=label, events=use.events,
            whose='own first' if use.events == ['users.profile.Update'] and entry.aggregate == 'last' else none,
            definition=local_md5([dict(entry, description=none), use.used] | pprint),
            description=entry.get('description', 'Declared feature: ' ~ entry.aggregate ~ ' over ' ~ use.events | join(', ')
                ~ (' in ' ~ entry.window_days ~ ' days' if 'window_days' in entry else '') ~ '.'),
        )) %}
    {% endfor %}
    {{ return(features) }}
{% endmacro %}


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


{# A feature or a block's aggregate, as aggregate_plan() takes it. It holds names of columns, and none of the user's text. #}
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
    {% set when = braze_currents.derived_column(use.plan, conditions | join(' and ')) if conditions[1:] else match %}
    {# `when` names the value and the key, so features with the same `when` can share parts. #}
    {{ return({
        'name': entry.name, 'aggregate': aggregate, 'when': when, 'measure': when ~ ('_at' if aggregate == 'days_since_last' else ''),
        'value': value.get('column'), 'type': braze_currents.sql_type(value.get('kind')),
        'key': key.get('column'), 'key_type': braze_currents.sql_type(key.get('kind')),
        'shape': [value.kind, key.kind] | select('in', ['list', 'pairs']) | first | default(none),
        'limit': entry.get('limit', 100) if aggregate != 'count_distinct' else none,
        'order': 'change_order' if 'users.profile.Update' in use.events else 'time_order',
    }) }}
{% endmacro %}
