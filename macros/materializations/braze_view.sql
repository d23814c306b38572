{#
    A view that is left alone while nothing about it has changed, and is otherwise left to dbt's own materialization.
    On Postgres, replacing a view waits for its readers and drops the views that read it. On a warehouse it takes seconds.
#}
{% materialization braze_view, default %}
    {% set existing, parents = load_cached_relation(this), braze_currents.parents_through_views(model, {}) %}
    {% set made = {'unique_id': 'made ' ~ model.name} %}
    {% set progress = braze_currents.progress_of([made, model] + parents.values() | list) %}
    {% do model.update({'braze_progress': progress}) %}
    {# A `select *` was expanded when the view was made, so a change to what it reads counts too. #}
    {% set parts = [this, sql, model.description, model.columns, model.config.persist_docs, model.config.meta] %}
    {% for id in parents | sort %}
        {% do parts.append(progress.get(id, {}).definition) %}
    {% endfor %}
    {% set definition = local_md5(parts | join) %}

    {% if existing and existing.is_view and not should_full_refresh() and progress.get(made.unique_id, {}).definition == definition %}
        {% do run_hooks(pre_hooks, inside_transaction=false) %}
        {% do braze_currents.begin_statements() %}
        {% do run_hooks(pre_hooks) %}
        {% do store_raw_result('main', message='NO CHANGE', code='OK', rows_affected=-1) %}
        {% do apply_grants(existing, config.get('grants')) if config.get('grants') %}
        {% do run_hooks(post_hooks) %}
        {% do adapter.commit() %}
        {% do run_hooks(post_hooks, inside_transaction=false) %}
        {{ return({'relations': [existing]}) }}
    {% endif %}
    {% set result = (dbt['materialization_view_' ~ target.type] or dbt.materialization_view_default)() %}
    {% do braze_currents.begin_statements() %}
    {% do braze_currents.note_progress(made.unique_id, definition=definition) %}
    {% do adapter.commit() %}
    {{ return(result) }}
{% endmaterialization %}


{# dbt opens a transaction at the first `statement`, and refuses to commit before then. #}
{% macro begin_statements() %}
    {% if braze_currents.has_transactions() %}{% call statement() %}select 1{% endcall %}{% endif %}
{% endmacro %}
