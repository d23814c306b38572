{#
    A table whose rows each belong to one `meta.day`, and are redone from the first day that changed. In `meta`:
    - profile: the column that erasure goes by, if the table holds anything personal;
    - is_weekly: it holds closed days only, and builds on the weekly totals;
    - is_declared: those are the totals of declared features;
    - follows_rates: a changed exchange rate redoes it from that rate's date;
    - keeps_days: a change to its SQL applies to new days only;
    - is_snapshot: its days are sealed, and kept as the snapshot's settings say.
#}
{% materialization braze_by_day, default %}
    {{ return(braze_currents.derive(braze_currents.update_by_day, model.config.meta.day)) }}
{% endmaterialization %}


{% macro update_by_day(table, sql, work) %}
    {% set meta = model.config.meta %}
    {% set kept_from = work.kept_from or work.first_date %}
    {% set first = [[work.changed_from, meta.follows_rates and work.rates_changed_from] | select | min, kept_from] | max %}
    {% set spans = [(first, work.open_from if meta.is_weekly else none)] %}

    {% if meta.is_snapshot %}
        {% do braze_currents.add_new_columns(table, sql) if work.is_reshaped and not work.is_new %}
        {% do braze_currents.remove_rows(braze_currents.ledger('seals'), 'true') if work.is_new %}
    {% endif %}
    {% if not work.is_new %}
        {% set old_from = [[work.was_kept_from or kept_from, kept_from] | max, first] | min %}
        {% set outside = '{0} < ' ~ braze_currents.literal(old_from) ~ ' or {0} >= ' ~ braze_currents.literal(first) %}
        {% do braze_currents.remove_rows(table, outside.format(meta.day)) %}
        {% do braze_currents.remove_rows(braze_currents.ledger('seals'), outside.format('day')) if meta.is_snapshot %}
        {% do braze_currents.redo_for_erased(table, sql, work, old_from, first) if meta.profile %}
        {% do spans.append((kept_from, old_from)) if kept_from < old_from %}
    {% endif %}

    {% for span_first, span_end in spans %}
        {% set scopes = braze_currents.shards(span_first) if meta.is_weekly and span_first < span_end else [none] %}
        {% for batch in braze_currents.batches(span_first, span_end, 1200000 * scopes | length, meta.is_weekly) %}
            {% for scope in scopes %}
                {% do braze_currents.append(table, braze_currents.for_batch(sql, dict(batch, clock=work.as_of, scope=scope))) %}
            {% endfor %}
        {% endfor %}
        {% if meta.is_snapshot %}
            {% do braze_currents.seal_snapshot(table, braze_currents.between_days(meta.day, span_first, span_end)) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# Computes past days again for the profiles erased since the last run, and for those that they were merged into. #}
{% macro redo_for_erased(table, sql, work, first, end) %}
    {% set meta = model.config.meta %}
    {% set scope = braze_currents.scratch('braze_scope', braze_currents.erasure_scope(work.done_id, meta.is_snapshot)) %}
    {% set size = braze_currents.fetch_one('select count(*) as profiles, count(case when not is_erased then 1 end) as unerased from ' ~ scope) %}
    {% if size.profiles and first < end %}
        {% set touched = meta.profile ~ ' in (select user_id from ' ~ scope ~ ')' %}
        {% do braze_currents.seal_snapshot(table, touched, -1) if meta.is_snapshot %}
        {% do braze_currents.remove_rows(table, touched) %}
        {% if size.unerased or not meta.is_snapshot %}
            {% for offset in range(0, (end - first).days, 366 if size.profiles < 1000 else 28) %}
                {% set batch_first = first + modules.datetime.timedelta(offset) %}
                {% set batch_end = end if loop.last else first + modules.datetime.timedelta(loop.nextitem) %}
                {% do braze_currents.append(table, braze_currents.for_batch(sql, {'first': batch_first, 'end': batch_end, 'scope': '\\1 in (select user_id from ' ~ scope ~ ')'})) %}
            {% endfor %}
            {% do braze_currents.seal_snapshot(table, touched) if meta.is_snapshot %}
        {% endif %}
    {% endif %}
{% endmacro %}
