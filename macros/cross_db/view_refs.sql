{# How a view names a relation that it reads. #}
{% macro in_view(relation) %}{{ return(adapter.dispatch('in_view', 'braze_currents')(relation)) }}{% endmacro %}
{% macro default__in_view(relation) %}{{ return(relation) }}{% endmacro %}

{# DuckDB drops the database's name from a view's SQL, and then finds the schema `braze` of braze.duckdb ambiguous. #}
{% macro duckdb__in_view(relation) %}
    {% if not relation.schema or relation.is_cte or relation.schema | lower != relation.database | lower %}
        {{ return(relation) }}
    {% endif %}
    {{ return('query_table(' ~ braze_currents.text(relation) ~ ')') }}
{% endmacro %}
