{#
    On Postgres, replacing a view waits for its readers and drops the views that read it. So one that has not changed
    is left alone, and any other is left to dbt's own materialization.
#}
{% materialization braze_view, adapter='postgres' %}
    {% set existing = load_cached_relation(this) %}
    {% if existing and existing.is_view and not should_full_refresh() %}
        {% call statement('is_same', fetch_result=true) %}
            create or replace temporary view braze_wanted as {{ sql }}
            ;
            select pg_get_viewdef('braze_wanted') = pg_get_viewdef({{ braze_currents.text(existing) }}) as is_same
        {% endcall %}
        {% set is_same = load_result('is_same').data[0][0] %}
        {% do adapter.execute('drop view braze_wanted') %}
        {% do adapter.commit() %}
        {% if is_same %}
            {% do run_hooks(pre_hooks, inside_transaction=false) %}
            {% do run_hooks(pre_hooks) %}
            {% call statement('main') %}select 'unchanged'{% endcall %}
            {% do apply_grants(existing, config.get('grants')) %}
            {% do persist_docs(existing, model) %}
            {% do run_hooks(post_hooks) %}
            {% do adapter.commit() %}
            {% do run_hooks(post_hooks, inside_transaction=false) %}
            {{ return({'relations': [existing]}) }}
        {% endif %}
    {% endif %}
    {{ return(dbt.materialization_view_default()) }}
{% endmaterialization %}
