{#
    Takes a query for `message`, and logs the first few, since dbt itself says only how many rows a test found.
    A message says what is wrong and what to do, and holds nothing personal. `only_if` is a cheap query whose
    finding no row means that there is nothing to look for.
#}
{% macro warning(query, only_if=none) %}
    {%- if not execute or flags.WHICH not in ('build', 'test') or flags.EMPTY %}
        {{- return(query) }}
    {%- endif %}
    {%- set found = [] if only_if and not braze_currents.fetch(only_if ~ ' limit 1')
        else braze_currents.fetch('select message from (\n' ~ query ~ '\n) as found order by message limit 6') %}
    {%- for row in found %}
        {%- do log('Currents warning: ' ~ (row.message if loop.index < 6 else 'and more like these, from ' ~ model.name), info=true) %}
    {%- endfor %}
    {{- return(query if found else "select 'nothing to report' as message where false") }}
{%- endmacro %}


{# True for the builds that a warning reports on: the latest, and any that ended before its tests had run. #}
{% macro is_unreported(build_id) -%}
    {{ build_id }} > least(
        (select max(latest.build_id) - 1 from {{ braze_currents.ledger('builds') }} as latest),
        (select coalesce(max(checks.build_id), 0) from {{ braze_currents.ledger('checks') }} as checks)
    )
{%- endmacro %}
