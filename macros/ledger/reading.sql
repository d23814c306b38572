{% macro last_build() %}
    {% set builds = braze_currents.ledger('builds') %}
    {{ return(braze_currents.fetch_one('select * from ' ~ builds ~ ' order by build_id desc limit 1') if braze_currents.is_built(builds) else none) }}
{% endmacro %}


{# A query for the latest build's record. #}
{% macro last_build_row() -%}
    select * from {{ braze_currents.ledger_ref('builds') }} order by build_id desc limit 1
{%- endmacro %}


{# A query for each closed day, as it was last closed. #}
{% macro closed_days(days=none) -%}
    select * from {{ days or braze_currents.ledger_ref('days') }}
    qualify row_number() over (partition by day order by build_id desc) = 1
{%- endmacro %}


{# A query for the rows of one of the user's own tables, as the latest build read it. #}
{% macro input_rows(name) -%}
    select * from {{ braze_currents.ledger_ref('inputs') }}
    where input = '{{ name }}' and build_id = (select max(inputs_build_id) from {{ braze_currents.ledger('builds') }})
{%- endmacro %}
