{# Reading and writing stg_braze_progress, the log of how far each node has got. #}

{% macro progress_columns() %}
    {{ return({
        'node_id': 'string', 'noted_at': 'timestamp', 'build_id': 'integer', 'definition': 'string', 'settings': 'string',
        'kept_from': 'date', 'details': 'string', 'has_passed': 'boolean',
    }) }}
{% endmacro %}


{# Adds a row for each node. Its time rises even if the clock does not. A schema with no log of its own notes nothing. #}
{% macro note_progress(node_ids) %}
    {% set log = braze_currents.writable_table('stg_braze_progress') %}
    {% set ids = [node_ids] if node_ids is string else node_ids %}
    {% set sql %}
        select
            noted.node_id,
            greatest(timestamp '{{ modules.datetime.datetime.now(modules.pytz.utc).replace(tzinfo=none) }}', coalesce(
                (select {{ braze_currents.from_micros(braze_currents.to_micros('max(noted_at)') ~ ' + 1') }} from {{ log }}), timestamp '1970-01-01'
            )) as noted_at
            {%- for column, type in braze_currents.progress_columns().items() if column not in ('node_id', 'noted_at') %},
            {{ braze_currents.typed(kwargs.get(column), type) }} as {{ column }}
            {%- endfor %}
        from (select '{{ ids | join("' as node_id union all select '") }}' as node_id) as noted
    {% endset %}
    {% do braze_currents.insert(log, braze_currents.progress_columns() | list, sql) if log and ids %}
{% endmacro %}


{# A query for each node's newest row. #}
{% macro newest_progress(log, condition='true') -%}
    select * from (
        select *, row_number() over (partition by node_id order by noted_at desc) as age from {{ log }} where {{ condition }}
    ) as noted
    where age = 1
{%- endmacro %}


{# The newest rows of these nodes, by id. #}
{% macro progress_of(nodes) %}
    {% set log = braze_currents.writable_table('stg_braze_progress') %}
    {% set rows = {} %}
    {% set noted = braze_currents.fetch('select * from ' ~ log ~ " where node_id in ('" ~ nodes | map(attribute='unique_id') | join("', '") ~ "')") if log else [] %}
    {% for row in noted | sort(attribute='noted_at') %}
        {% do rows.update({row.node_id: row}) %}
    {% endfor %}
    {{ return(rows) }}
{% endmacro %}


{# The post-hook of every view: notes a changed definition, so that the tables that read the view are rebuilt. #}
{% macro note_view() %}
    {% set log = execute and model.refs and model.config.materialized in ('view', 'braze_view') and braze_currents.writable_table('stg_braze_progress') %}
    {% if log %}
        {% set definition, settings = braze_currents.definition(), tojson(braze_currents.shaping_settings(), sort_keys=true) %}
        {% set noted = (model.get('braze_progress') or braze_currents.progress_of([model])).get(model.unique_id, {}) %}
        {% do braze_currents.note_progress(model.unique_id, definition=definition, settings=settings) if (noted.definition, noted.settings) != (definition, settings) %}
    {% endif %}
{% endmacro %}


{# The nodes that a node reads, by id: its parents, and theirs where a parent is a view. #}
{% macro parents_through_views(node, found) %}
    {% for id in node.depends_on.nodes if id in graph.nodes and id not in found %}
        {% do found.update({id: graph.nodes[id]}) %}
        {% if graph.nodes[id].config.materialized in ('view', 'braze_view', 'ephemeral') %}
            {% do braze_currents.parents_through_views(graph.nodes[id], found) %}
        {% endif %}
    {% endfor %}
    {{ return(found) }}
{% endmacro %}


{# Whether any of our tables among these has yet to reach the build. One that is deferred to production counts as there. #}
{% macro are_behind(nodes, progress, build_id) %}
    {% for node in nodes if node.config.materialized in ('braze_batches', 'braze_store') and not node.config.meta.is_log
        and (progress.get(node.unique_id, {}).build_id or 0) < build_id %}
        {% set found = braze_currents.built_relation(node) %}
        {% if not found or (found.is_table and braze_currents.writable_table('stg_braze_progress')) %}
            {{ return(true) }}
        {% endif %}
    {% endfor %}
    {{ return(false) }}
{% endmacro %}
