{# In this package's models, --empty does not empty a ref: readers keep their views, and the tables skip their writes. #}
{% macro ref() %}
    {% set relation = builtins.ref(*varargs, **kwargs) %}
    {% set relation = relation.incorporate(limit=none) if flags.EMPTY else relation %}
    {{ return(braze_currents.in_view(relation) if execute and model.resource_type == 'model' and model.config.materialized == 'view' else relation) }}
{% endmacro %}


{# Where this target keeps one of our models, whether or not it has been built. #}
{% macro own_relation(name) %}
    {% set node = graph.nodes['model.braze_currents.' ~ name] %}
    {{ return(api.Relation.create(node.database, node.schema, node.alias, 'table', dbt_created=true)) }}
{% endmacro %}


{# That table if it may be written, or none. Under --defer it is absent, and after `dbt clone` it is a view of production's. #}
{% macro writable_table(name) %}
    {% set found = load_cached_relation(braze_currents.own_relation(name)) %}
    {{ return(found if found and found.is_table else none) }}
{% endmacro %}


{# The relation that a ref to this node gives, or none if it has not been built. #}
{% macro built_relation(node) %}
    {% set own = adapter.get_relation(node.database, node.schema, node.alias) %}
    {% set other = node.get('defer_relation') %}
    {% set is_deferred = other and node.unique_id not in selected_resources and (not own or invocation_args_dict.get('favor_state')) %}
    {{ return(api.Relation.create(other.database, other.schema, other.alias) if is_deferred else own) }}
{% endmacro %}


{# The same by name, for a materialization or hook, where ref() is not allowed. #}
{% macro readable_relation(name) %}
    {{ return(braze_currents.built_relation(graph.nodes['model.braze_currents.' ~ name]) or braze_currents.own_relation(name)) }}
{% endmacro %}
