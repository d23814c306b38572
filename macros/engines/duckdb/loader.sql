{% macro duckdb__land_avro(build, store_sql, files) %}
    {{ return(braze_currents.python_step('land_avro', {
        'locations': build.source.locations,
        'as_of': build.as_of | string,
        'load_from': build.load_from | string if build.load_from else none,
        'named_fields': braze_currents.landed_fields(),
        'loaded_sql': 'select file_path || file_version from ' ~ braze_currents.ledger('files') ~ ' where error is null',
        'landing': braze_currents.landing(),
        'store_sql': store_sql,
        'files_table': files,
    })) }}
{% endmacro %}


{# A seed is read from its file, since dbt's own reader would turn the id 007 into 7 and stop at a semicolon. #}
{% macro duckdb__land_inputs(landing) %}
    {{ return(braze_currents.python_step('land_inputs', {'origins': braze_currents.input_origins(), 'landing': landing})) }}
{% endmacro %}


{# Python that runs one step of the loader on the model's own connection, and so inside its transaction. #}
{% macro python_step(step, arguments) %}
    {{ return({'python': [
        'from braze_currents.bridge import call, unused as dbtObj, unused as materialize',
        'REQUEST = ' ~ tojson(tojson([step, arguments])),
        'def model(dbt, session): call(session, REQUEST)',
    ] | join('\n')}) }}
{% endmacro %}


{% macro python_reply() %}
    {% set reply = fromjson(braze_currents.fetch_one("select getvariable('braze_reply') as reply").reply) %}
    {% if reply.error %}
        {% do braze_currents.stop(reply.error) %}
    {% endif %}
    {{ return(reply) }}
{% endmacro %}
