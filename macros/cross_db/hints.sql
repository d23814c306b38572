{# Hints that change no result. #}

{# Put after `as`, so that a CTE that is read twice is still filtered in its scan, and not copied whole. #}
{% macro inlined() %}{{ return('not materialized' if target.type in ('duckdb', 'postgres') else '') }}{% endmacro %}

{# Its opposite, for a CTE that parses JSON which several later expressions use. #}
{% macro computed_once() %}{{ return('materialized' if target.type in ('duckdb', 'postgres') else '') }}{% endmacro %}

{# The same for each of a chain of steps. Postgres would otherwise copy each step's expressions into every use of them. #}
{% macro stepwise() %}{{ return('materialized' if target.type == 'postgres' else '') }}{% endmacro %}

{# Put at the end of a CTE whose columns hold subqueries. Postgres would run each one again wherever its column is used. #}
{% macro columns_computed_once() %}{{ return('offset 0' if target.type == 'postgres' else '') }}{% endmacro %}

{# True for each row of `relation` whose keys another row has too, and perhaps for others. Counting hashes is faster than sorting rows. #}
{% macro may_repeat(relation, keys) %}{{ return(adapter.dispatch('may_repeat', 'braze_currents')(relation, keys | join(', '))) }}{% endmacro %}
{% macro default__may_repeat(relation, keys) %}true{% endmacro %}
{% macro duckdb__may_repeat(relation, keys) -%}
    hash({{ keys }}) in (select hash({{ keys }}) from {{ relation }} as others group by 1 having count(*) > 1)
{%- endmacro %}

{# True for each value of `column` that `relation` has in its column of that name, and perhaps for others. #}
{% macro may_be_in(relation, column) %}{{ return(adapter.dispatch('may_be_in', 'braze_currents')(relation, column)) }}{% endmacro %}
{% macro default__may_be_in(relation, column) %}{{ column }} in (select {{ column }} from {{ relation }} as others){% endmacro %}
{% macro duckdb__may_be_in(relation, column) %}hash({{ column }}) in (select distinct hash({{ column }}) from {{ relation }} as others){% endmacro %}
