{#
    How an aggregate is kept so that it can be merged across days and profiles in any order.
    - parts: the stored columns. `row` is what one row contributes, and `merge` folds the column `{0}`.
      A part with `is_latest` is one that an event dated in the future must not set.
    - finish: the feature from its merged parts `{0}`, `{1}`, on the date `{day}`.
    - empty: for a feature that is kept as text, its value when there are no events.
    - topic: which rows hold the parts. Merging costs rows times columns, so what few events touch has rows of its own.
    Sums are decimals, so that their order cannot change them.
#}
{% macro aggregate_plan(feature) %}
    {% set kind, value, type = feature.aggregate, feature.value, feature.type or 'string' %}
    {% set count = {'name': 'count', 'row': '1', 'type': 'bigint', 'merge': 'cast(sum({0}) as bigint)'} %}
    {% set sum = {'name': 'sum', 'row': value, 'type': 'decimal(38, 6)', 'merge': 'sum({0})'} %}
    {% if kind == 'count' %}
        {% set parts, finish = [count], 'coalesce({0}, 0)' %}
    {% elif kind == 'any' %}
        {% set parts, finish = [count], 'coalesce({0}, 0) > 0' %}
    {% elif kind == 'sum' %}
        {% set parts, finish = [sum], 'cast(coalesce({0}, 0) as decimal(38, 6))' %}
    {% elif kind == 'strict_sum' %}
        {% set parts = [sum, dict(count, name='gaps', row='case when ' ~ value ~ ' is null then 1 end')] %}
        {% set finish = 'case when coalesce({1}, 0) = 0 then cast(coalesce({0}, 0) as decimal(38, 6)) end' %}
    {% elif kind == 'avg' %}
        {% set parts = [sum, dict(count, name='values', row='case when ' ~ value ~ ' is not null then 1 end')] %}
        {% set finish = 'cast({0} as double) / nullif({1}, 0)' %}
    {% elif kind in ('min', 'max') %}
        {% set parts, finish = [{'name': kind, 'row': value, 'type': type, 'merge': kind ~ '({0})', 'is_latest': kind == 'max'}], '{0}' %}
    {% elif kind == 'days_since_last' %}
        {% set parts = [{'name': 'max', 'row': 'event_timestamp', 'type': 'timestamp', 'merge': 'max({0})', 'is_latest': true}] %}
        {% set finish = braze_currents.days_between('cast({0} as date)', '{day}') %}
    {% elif kind in ('first', 'last') %}
        {% set row = (feature.order or 'time_order') ~ ' || cast(' ~ value ~ ' as string)' %}
        {% set parts = [{'name': kind, 'row': row, 'type': 'string', 'merge': 'max({0})' if kind == 'last' else 'min({0})', 'is_latest': kind == 'last'}] %}
        {% set finish, empty = 'try_cast(substr({0}, instr({0}, chr(1)) + 1) as ' ~ type ~ ')', 'null' %}
    {% else %}
        {% set collection = braze_currents.collection_plan(feature) %}
        {% set parts, finish, empty = collection.parts, collection.finish, collection.finish.format('cast(null as string)') %}
    {% endif %}
    {% set steps = feature.steps or ['events'] %}
    {% set topic = feature.topic or 'activity' %}
    {% set named = [] %}
    {% for part in parts %}
        {% do named.append(dict(part, name=(feature.measure or feature.name) ~ '__' ~ part.name, when=feature.when, steps=steps, topic=topic)) %}
    {% endfor %}
    {{ return({'parts': named, 'finish': finish, 'empty': empty | default(none), 'topic': topic}) }}
{% endmacro %}


{#
    Text that sorts by an event's time and then its id, and ends in a separator, so that max(key || value) is the
    latest value. It is three times as fast as comparing structs. `milliseconds` refines the time where it agrees.
    Without the id, which is most of the key's cost, a tie goes to the value that sorts last.
#}
{% macro order_key(timestamp, milliseconds=none, by_id=true) -%}
    {%- set whole = 'cast(' ~ braze_currents.to_micros(timestamp) ~ ' / 1000 as bigint)' -%}
    cast(10000000000000 + {% if milliseconds -%}
        case when {{ milliseconds }} between {{ whole }} and {{ whole }} + 999 then {{ milliseconds }} else {{ whole }} end
    {%- else %}{{ whole }}{% endif %} as string){{ ' || event_id' if by_id }} || chr(1)
{%- endmacro %}
