{# A block model's declaration: its `match` and `key` columns, its `features` and its `closings`. #}
{% macro compile_block(plan, name, block) %}
    {% set label = "block model '" ~ name ~ "'" %}
    {% set splits = ['by_day', 'by_key', 'by_inactivity_seconds'] %}
    {% do braze_currents.check_keys(label, block, ['event', 'where', 'aggregates'] + splits) %}
    {% set split = braze_currents.one_key_of(label, block, splits, true) %}
    {% do braze_currents.check_whole_number(label, block, 'by_inactivity_seconds', 366 * 86400) %}
    {% set entries = block.get('aggregates', []) %}
    {% if block.get('by_day', true) is not true %}
        {% do braze_currents.refuse(label, 'by_day can only be true.') %}
    {% elif entries is not sequence or entries is string or entries is mapping %}
        {% do braze_currents.refuse(label, 'write aggregates as a list, with one mapping for each column.') %}
    {% endif %}

    {% set use = braze_currents.new_use(plan, label, braze_currents.event_list(label, block)) %}
    {% do plan.events.extend(use.events) %}
    {% set compiled = {
        'label': label, 'events': use.events | list, 'match': braze_currents.compile_match(use, block, name), 'features': [], 'closings': [],
        'key_name': {'by_day': 'block_date', 'by_key': 'block_key'}.get(split),
        'key': braze_currents.single_value(use, block.by_key) if split == 'by_key' else 'cast(event_timestamp as date)',
    } %}
    {% do braze_currents.report_reads(use, name, compiled.match) %}

    {% set taken = ['customer_id', 'block_date', 'block_key', 'started_at', 'ended_at', 'duration_seconds', 'event_count'] %}
    {% for entry in entries %}
        {% set label = label ~ ', aggregate ' ~ ("'" ~ entry.name ~ "'" if entry is mapping and entry.name else loop.index) %}
        {% set is_closing = entry is mapping and entry.aggregate == 'all_closed' %}
        {% do braze_currents.check_keys(label, entry, ['name', 'aggregate', 'opens', 'closes', 'key'] if is_closing else braze_currents.aggregate_keys()) %}
        {% do braze_currents.check_column_name(label, entry.get('name'), taken) %}
        {% if entry.aggregate == 'days_since_last' %}
            {% do braze_currents.refuse(label, 'a block has no day to count from. Use max with column event_timestamp and type timestamp.') %}
        {% endif %}
        {% set events = {} %}
        {% for key in (['opens', 'closes'] if is_closing else ['event']) %}
            {% do events.update({key: braze_currents.events_in_block(label, dict({'event': use.events}, **entry), key, use.events)}) %}
            {% do compiled.events.extend(events[key]) %}
        {% endfor %}
        {% set own = braze_currents.new_use(plan, label, events.values() | sum(start=[])) %}
        {% set first_read = plan.reads | length %}
        {% if is_closing %}
            {% set step = 'case when ' ~ braze_currents.is_event(events.opens) ~ ' then 1 when ' ~ braze_currents.is_event(events.closes) ~ ' then -1 end' %}
            {% set key = 'key' in entry and braze_currents.single_value(own, entry.key) %}
            {% do braze_currents.report_reads(own, name ~ '.' ~ entry.name, braze_currents.is_event(own.events)) %}
            {% set step = braze_currents.derived_column(plan, 'case when ' ~ key ~ ' is not null then ' ~ step ~ ' end' if key else step) %}
            {% do compiled.closings.append({'name': entry.name, 'step': step, 'key': key}) %}
        {% else %}
            {% do compiled.features.append(braze_currents.compile_aggregate(own, entry, name ~ '.' ~ entry.name)) %}
        {% endif %}
        {% for read in plan.reads[first_read:] %}
            {% do read.update({'match': compiled.match ~ ' and ' ~ read.match}) %}
        {% endfor %}
    {% endfor %}
    {{ return(compiled) }}
{% endmacro %}


{# Every block model of the project. The graph is empty while dbt parses. #}
{% macro compile_blocks(plan) %}
    {% set blocks = [] %}
    {% for node in (graph.nodes.values() if execute else []) | selectattr('config.materialized', '==', 'braze_blocks') | sort(attribute='unique_id') %}
        {% do blocks.append(braze_currents.compile_block(plan, node.name, fromyaml(node.config.meta.braze_block))) %}
    {% endfor %}
    {{ return(blocks) }}
{% endmacro %}


{% macro single_value(use, name) %}
    {% set value = braze_currents.named_value(use, name, is_required=true) %}
    {% if value.kind in ('list', 'pairs') %}
        {% do braze_currents.refuse(use.label, "the key '" ~ name ~ "' holds several values. Choose a field with one.") %}
    {% endif %}
    {{ return(value.column) }}
{% endmacro %}


{% macro events_in_block(label, entry, key, block_events) %}
    {% set custom = 'users.behaviors.CustomEvent' %}
    {% set events = braze_currents.event_list(label, entry, key) %}
    {% for event in events if event not in block_events and event != custom and (custom not in block_events or braze_currents.currents_types([event])) %}
        {% do braze_currents.refuse(label, "the block does not read '" ~ event ~ "'. Add it to the block's event.") %}
    {% endfor %}
    {{ return(events) }}
{% endmacro %}
