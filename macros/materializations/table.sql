{# A table that is rebuilt whole, but only by a build that changed something. Its batch is the open days. #}
{% materialization braze_table, default %}
    {{ return(braze_currents.derive(braze_currents.update_whole)) }}
{% endmaterialization %}


{% macro update_whole(table, sql, work) %}
    {% do braze_currents.create_like(table, sql) if not work.is_new %}
    {% for scope in (braze_currents.shards(work.open_from) if model.config.meta.is_sharded else [none]) %}
        {% do braze_currents.append(table, braze_currents.for_batch(sql, {'first': work.open_from, 'clock': work.as_of, 'scope': scope})) %}
    {% endfor %}
{% endmacro %}
