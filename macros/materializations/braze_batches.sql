{#
    An incremental table that follows the record of builds, where dbt's microbatch follows the clock. It runs the
    model's SQL once for each batch of what has changed since the table's progress row, and writes that row last.
    So the next build completes an interrupted one. docs/design.md lists the options in `meta`.
#}
{% materialization braze_batches, default %}
    {% set table = this.incorporate(type='table') %}
    {% set work = braze_currents.start_table(table, sql) %}
    {% if work.is_due %}
        {% do braze_currents['write_' ~ model.config.meta.strategy](table, work) %}
    {% endif %}
    {{ return(braze_currents.finish_table(table, work)) }}
{% endmaterialization %}


{% macro write_append(table, work) %}
    {% for scope in braze_currents.shards() %}
        {% do braze_currents.insert(table, work.columns, braze_currents.batch_sql(work, scope=scope)) %}
    {% endfor %}
{% endmacro %}


{% macro write_whole(table, work) %}
    {% for scope in braze_currents.shards() %}
        {% do (braze_currents.overwrite if loop.first else braze_currents.insert)(table, work.columns, braze_currents.batch_sql(work, scope=scope)) %}
    {% endfor %}
{% endmacro %}


{# Adds rows until the model gives no more. It stands in for recursion, and each pass of ours doubles its reach. #}
{% macro write_repeat(table, work) %}
    {% set count = 'select count(*) as size from ' ~ table %}
    {% set sizes = [braze_currents.fetch_one(count).size if model.config.meta.is_record else 0] %}
    {% for pass in range(1000) %}
        {% set write = braze_currents.overwrite if loop.first and not model.config.meta.is_record else braze_currents.insert %}
        {% do write(table, work.columns, braze_currents.batch_sql(work, is_first=loop.first)) %}
        {% do sizes.append(braze_currents.fetch_one(count).size) %}
        {% if sizes[-1] == sizes[-2] %}
            {{ return('') }}
        {% endif %}
        {% do braze_currents.analyze(table) %}
    {% endfor %}
    {% do braze_currents.stop(model.name ~ ' still finds rows after 1000 passes.') %}
{% endmacro %}


{% macro write_keys(table, work) %}
    {% set meta = model.config.meta %}
    {% for batch in (braze_currents.cut_into_batches(work.first_date, work.end_date, meta.batch_events) if meta.batch_events else [{}]) %}
        {% set query = braze_currents.batch_sql(work, is_first=loop.first, **batch) %}
        {% do braze_currents.replace_rows(table, work.columns, query, meta.key) %}
        {% if not loop.last %}
            {# The rows so far belong to no build, so a run that stops here starts again. #}
            {% do braze_currents.note_progress(model.unique_id, build_id=0) %}
            {% do braze_currents.release_memory() %}
            {% do braze_currents.analyze(table) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{% macro write_days(table, work) %}
    {% set meta = model.config.meta %}
    {% do adapter.execute('delete from ' ~ table ~ ' where ' ~ braze_currents.is_redone(meta.day, work)) if not work.is_new %}
    {% do braze_currents.apply_erasures(table, work) if work.erasure_scope %}
    {% for first, end in [(work.kept_from, work.old_from), (work.first_date, work.end_date)] if not end or first < end %}
        {% set scopes = braze_currents.shards() %}
        {% for batch in braze_currents.cut_into_batches(first, end, (meta.batch_events or 1200000) * scopes | length, meta.closed_only and not meta.batch_events) %}
            {% for scope in scopes %}
                {% do braze_currents.insert(table, work.columns, braze_currents.batch_sql(work, scope=scope, **batch)) %}
            {% endfor %}
            {% do braze_currents.analyze(table) if not loop.last %}
        {% endfor %}
    {% endfor %}
{% endmacro %}


{# True for the days that this run drops or writes. The others, from `old_from` to before `first_date`, stay. #}
{% macro is_redone(day, work) -%}
    ({{ day }} < date '{{ work.old_from }}' or {{ day }} >= date '{{ work.first_date }}')
{%- endmacro %}
