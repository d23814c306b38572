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
