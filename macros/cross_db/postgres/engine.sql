{# Postgres 15 can tell whether text is JSON only by trying. #}
{% macro postgres__prepare_engine() %}
    {% do adapter.execute('create or replace function ' ~ braze_currents.postgres_is_json() ~ '(document text) returns boolean
        language plpgsql immutable strict as $$ begin perform cast(document as jsonb); return true;
        exception when data_exception or program_limit_exceeded then return false; end $$') %}
{% endmacro %}


{% macro postgres_is_json() %}
    {{ return(braze_currents.readable_relation('stg_braze_progress').incorporate(path={'identifier': 'braze_is_json'}) if execute else 'braze_is_json') }}
{% endmacro %}


{% macro postgres__begin(is_start_of_build) %}
    {% call statement() %}
        set local jit = off;
        set local work_mem = '128MB';
        select pg_advisory_xact_lock{{ '_shared' if not is_start_of_build }}(hashtext({{ braze_currents.text(braze_currents.own_relation('stg_braze_runs')) }}));
        select pg_advisory_xact_lock(hashtext({{ braze_currents.text(this or '') }}), 0)
    {% endcall %}
{% endmacro %}


{% macro postgres__add_lookups(table, lookups) %}
    {% for columns in lookups %}
        {% do adapter.execute('create index on ' ~ table ~ ' (' ~ columns | join(', ') ~ ')') %}
    {% endfor %}
{% endmacro %}


{% macro postgres__analyze(table) %}{% do adapter.execute('analyze ' ~ table) %}{% endmacro %}
