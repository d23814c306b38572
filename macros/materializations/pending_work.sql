{#
    What this model's table has left to do. It is due once the tables that it reads have reached the latest build.
    It is new if it is absent, or must be rebuilt. The record's own tables are never rebuilt.
#}
{% macro pending_work(existing) %}
    {% set meta = model.config.meta %}
    {% if model.name == 'stg_braze_progress' %}
        {{ return({'is_due': not flags.EMPTY, 'is_new': not existing, 'build_id': 0}) }}
    {% endif %}
    {% set parents = braze_currents.parents_through_views(model, {}).values() | list %}
    {% set progress = braze_currents.progress_of([model] + parents) %}
    {% set done = progress.get(model.unique_id) or {} %}
    {% set by_days = meta.strategy in ('days', 'keys') and not meta.is_record %}
    {% set build = braze_currents.next_run() if model.name == 'stg_braze_runs' else braze_currents.builds_since(done.build_id or 0) if by_days else braze_currents.latest_run() %}
    {% if flags.EMPTY or not build or braze_currents.are_behind(parents, progress, build.build_id) %}
        {% do log('Currents: ' ~ model.name ~ ' waits for the models that it reads. Select them too, or run a plain build.', info=true) if not flags.EMPTY %}
        {{ return({'is_due': false, 'is_new': not existing}) }}
    {% endif %}

    {% set settings = braze_currents.shaping_settings(with_features=meta.has_declared_columns) %}
    {% set definition = braze_currents.definition(parents, progress) %}
    {% set is_edited = done.definition != definition %}
    {% set is_redefined = meta.keeps_days and existing and done.settings and braze_currents.accepts_new_settings(done, settings, build) %}
    {% set is_new = not existing or not meta.is_record and (
        should_full_refresh() or not done.build_id or is_redefined or (is_edited and not meta.keeps_days) or (meta.rebuild_on_restate and build.restated_from)
    ) %}
    {% set work = dict(build, is_due=true, is_new=is_new, is_edited=is_edited, definition=definition, settings=tojson(settings, sort_keys=true),
        after_build_id=0 if is_new else done.build_id or 0, earlier_settings=done.settings, earlier_definition=done.definition, first_date=build.open_from) %}
    {% do work.update(braze_currents.pending_days(build, none if is_new else done, meta)) if by_days %}
    {% if meta.has_declared_columns and done.definition and is_edited and not is_new and work.old_from < work.first_date %}
        {% do log('Currents warning: the SQL or the features behind ' ~ model.name ~ ' have changed, and its closed days stay as they are. '
            ~ 'To apply the change to them, build once with restate_from: ' ~ work.kept_from ~ '.', info=true) %}
    {% endif %}
    {{ return(work) }}
{% endmacro %}


{# The days to write: from `first_date`, and from `kept_from` to before `old_from` if the table now starts earlier. #}
{% macro pending_days(build, done, meta) %}
    {% set retention = meta.has_retention and braze_currents.setting('snapshot_retention_days') %}
    {% set kept_from = [
        build.first_date, meta.has_retention and braze_currents.date_setting('snapshot_start_date'), retention and build.open_from - modules.datetime.timedelta(retention),
    ] | select | max %}
    {% set changed_from = [build.open_from, build.changed_from, meta.follows_inputs and build.inputs_changed_from] | select | min if done else kept_from %}
    {% set first = [changed_from, kept_from] | max %}
    {{ return({
        'kept_from': kept_from,
        'old_from': [[done and done.kept_from, kept_from] | select | max, first] | min,
        'first_date': first,
        'end_date': build.open_from if meta.closed_only else none,
    }) }}
{% endmacro %}


{#
    Changes when the model's SQL does, or anything that it reads. Schemas are left out, so that a clone or a renamed file is
    no change. A table of the record keeps its rows, so it passes no change on, and goes by its own files alone.
#}
{% macro definition(parents=[], progress={}) %}
    {% set is_record = model.config.meta.is_record %}
    {% set qualifiers = {'spark': '\\b\\w+\\.(?=\\w*braze_)', 'snowflake': '\\b\\w+\\.\\w+\\.'}.get(target.type, '(["`])[^"`\\n]*\\1\\.\\1[^"`\\n]*\\1\\.') %}
    {% set parts = [model.raw_code if is_record else modules.re.sub(qualifiers, '', sql)] %}
    {% for node in parents | sort(attribute='unique_id') if (node.config.materialized == 'ephemeral' if is_record else not node.config.meta.is_record) %}
        {% set is_file = node.config.materialized in ('seed', 'ephemeral') %}
        {% do parts.append(node.checksum.checksum if is_file else progress.get(node.unique_id, {}).definition or '') %}
    {% endfor %}
    {{ return(local_md5(parts | join)) }}
{% endmacro %}
