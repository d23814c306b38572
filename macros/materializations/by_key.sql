{# A table with one row per `meta.key`. For each batch, the model gives the rows that its days' events touch. #}
{% materialization braze_by_key, default %}
    {{ return(braze_currents.derive(braze_currents.update_by_key, model.config.meta.day)) }}
{% endmaterialization %}


{% macro update_by_key(table, sql, work) %}
    {% for batch in braze_currents.batches(work.changed_from, none, 4000000) %}
        {% set rows = braze_currents.scratch('braze_touched', braze_currents.for_batch(sql, batch)) %}
        {% do braze_currents.replace_rows(table, rows, model.config.meta.key) %}
        {% do braze_currents.end_batch() if not loop.last %}
    {% endfor %}
{% endmacro %}
