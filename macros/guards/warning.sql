{#
    Takes a query for `message`, and logs the first few, since dbt itself says only how many rows a test found.
    A message says what is wrong and what to do, and holds nothing personal. `only_if` is a cheap query whose
    finding no row means that there is nothing to look for.
#}
{% macro warning(query, only_if=none) %}
    {%- if not execute or flags.WHICH not in ('build', 'test', 'retry') %}
        {{- return(query) }}
    {%- endif %}
    {%- set is_due = braze_currents.is_ready(model) and (not only_if or braze_currents.fetch(only_if ~ ' limit 1')) %}
    {%- set found = braze_currents.fetch('select message from (\n' ~ query ~ '\n) as found order by message limit 6') if is_due else [] %}
    {%- for row in found %}
        {%- do log('Currents warning: ' ~ (row.message if loop.index < 6 else 'and more like these, from ' ~ model.name), info=true) %}
    {%- endfor %}
    {{- return(query if found else braze_currents.no_message()) }}
{%- endmacro %}


{% macro no_message() %}{{ return("select message from (select '' as message) as blank where false") }}{% endmacro %}


{# True for the builds that a warning reports on: the latest, and any since the last verdict. #}
{% macro is_unreported(build_id) -%}
    {%- set builds = ref('stg_braze_builds') -%}
    {{ build_id }} > least(
        (select coalesce(max(earlier.build_id), 0) from {{ builds }} as earlier where earlier.build_id < (select max(build_id) from {{ builds }})),
        (select coalesce(max(verdict.build_id), 0) from {{ ref('stg_braze_progress') }} as verdict where verdict.node_id = 'verdict')
    )
{%- endmacro %}
