{# Python that runs the loader on the store's own connection, and so inside its transaction. #}
{% macro land_avro(run, store_sql, files) %}
    {% set arguments = {
        'locations': run.source.locations,
        'as_of': run.as_of | string,
        'load_from': run.load_from | string if run.load_from else none,
        'named_fields': braze_currents.landed_fields(),
        'loaded_sql': 'select file_path || file_version from ' ~ run.loaded_files ~ ' where error is null and file_path is not null',
        'landing': 'braze_landed',
        'store_sql': store_sql,
        'files_table': files,
    } %}
    {{ return([
        'from braze_currents.bridge import call, unused as dbtObj, unused as materialize',
        'REQUEST = ' ~ tojson(tojson(['land_avro', arguments])),
        'def model(dbt, session): call(session, REQUEST)',
    ] | join('\n')) }}
{% endmacro %}


{# The names of the feeds that the loader listed. #}
{% macro loader_reply() %}
    {% set reply = fromjson(braze_currents.fetch_one("select getvariable('braze_reply') as reply").reply) %}
    {% do braze_currents.stop(reply.error) if reply.error %}
    {{ return(reply.value) }}
{% endmacro %}
