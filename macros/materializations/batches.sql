{#
    Cuts the days from `first` into batches of about `max_events`, which bounds memory. The last has the end given.
    A weekly batch also ends before each Monday, unless the warehouse is so small that statements cost more than rows.
#}
{% macro batches(first, end, max_events, is_weekly=false) %}
    {% set days = braze_currents.fetch('select day, row_count from (' ~ braze_currents.closed_days(braze_currents.ledger('days')) ~ ') as days order by day')
        if (end or modules.datetime.date.today()) - first > modules.datetime.timedelta(1) else [] %}
    {% set longest = (91 if days | sum(attribute='row_count') < 20000 else 7) if is_weekly else none %}
    {% set batches = [{'first': first, 'end': end}] %}
    {% set batch = namespace(events=0) %}
    {% for row in days if row.day >= first and (not end or row.day < end) %}
        {% set is_cut = batch.events + row.row_count > max_events or (longest and (row.day - braze_currents.earliest_date()).days % longest == 0) %}
        {% if is_cut and not loop.first %}
            {% do batches[-1].update({'end': row.day}) %}
            {% do batches.append({'first': row.day, 'end': end}) %}
            {% set batch.events = 0 %}
        {% endif %}
        {% set batch.events = batch.events + row.row_count %}
    {% endfor %}
    {{ return(batches if not end or first < end else []) }}
{% endmacro %}


{#
    The scopes that split the profiles known from `first` on into shards that fit in memory, or [none] if all do.
    A customer's profiles must be together, so every profile that is in a merge goes in the first.
#}
{% macro shards(first) %}
    {% set size = braze_currents.profiles_in_memory() %}
    {% set rollup, topic = ('int_braze_declared', 'declared') if model.config.meta.is_declared else ('int_braze_profile', 'activity') %}
    {% set days, totals = braze_currents.node_relation(rollup ~ '_days'), braze_currents.node_relation(rollup ~ '_totals') %}
    {% set history = braze_currents.lifetime_history([{'name': 'topic', 'topic': topic}], days, totals) %}
    {% set count = (braze_currents.fetch_one('select approx_count_distinct(user_id) as profiles from ('
        ~ braze_currents.for_batch(history, {'first': first}) ~ ') as history').profiles / size) | round(0, 'ceil') | int if size else 1 %}
    {% set merges = braze_currents.node_relation('int_braze_merges') %}
    {% set is_merged = '\\1 in (select user_id from ' ~ merges ~ ' union select orphaned_by_id from ' ~ merges ~ ')' %}
    {% set scopes = [] %}
    {% for shard in range(count) if count > 1 %}
        {% do scopes.append('(' ~ braze_currents.row_hash(['\\1']) ~ ' % ' ~ count ~ ' = ' ~ shard
            ~ (' or ' if loop.first else ' and not ') ~ is_merged ~ ')') %}
    {% endfor %}
    {{ return(scopes or [none]) }}
{% endmacro %}
