{# Takes newly erased people out of a table's past days, by its `meta.personal_columns` or `meta.erase_by`. #}

{# A scratch table of the profiles erased since the table's last build, or none. A customer's row also holds what was merged into it. #}
{% macro erasure_scope(work) %}
    {% set erased = braze_currents.readable_relation('stg_braze_erased_profiles') %}
    {% set newly = 'select user_id from ' ~ erased ~ ' where build_id > ' ~ work.after_build_id %}
    {% if work.old_from >= work.first_date or not braze_currents.fetch(newly ~ ' limit 1') %}
        {{ return(none) }}
    {% endif %}
    {% set sql %}
        {{ newly }}
        {%- if model.config.meta.erase_by == 'customer_id' or model.config.meta.keeps_days %}
        {%- set owners = braze_currents.readable_relation('stg_braze_past_owners') %}
        union distinct select customer_id from {{ owners }} where user_id in ({{ newly }})
        union distinct select user_id from {{ owners }} where customer_id in ({{ newly }})
        {%- endif %}
    {% endset %}
    {{ return(braze_currents.scratch('braze_erasure_scope', sql)) }}
{% endmacro %}


{% macro apply_erasures(table, work) %}
    {% set meta = model.config.meta %}
    {% set scope = '{0} in (select user_id from ' ~ work.erasure_scope ~ ')' %}
    {% if meta.personal_columns %}
        {% do adapter.execute('update ' ~ table ~ ' set ' ~ meta.personal_columns | join(' = null, ') ~ ' = null where ' ~ scope.format('user_id')) %}
        {{ return('') }}
    {% endif %}
    {% do adapter.execute('delete from ' ~ table ~ ' where ' ~ scope.format(meta.erase_by)) %}
    {# An erased customer has no rows, so only the others are computed again. #}
    {% set others = 'select user_id from ' ~ work.erasure_scope ~ ' ' ~ dbt.except() ~ ' select user_id from ' ~ braze_currents.readable_relation('stg_braze_erased_profiles') %}
    {% set size = braze_currents.fetch_one('select count(*) as profiles from (' ~ (others if meta.erase_by == 'customer_id' or meta.keeps_days
        else 'select user_id from ' ~ work.erasure_scope) ~ ') as scope').profiles %}
    {% for offset in range(0, (work.first_date - work.old_from).days if size else 0, 366 if size < 1000 else 28) %}
        {% set first = work.old_from + modules.datetime.timedelta(offset) %}
        {% set end = work.first_date if loop.last else work.old_from + modules.datetime.timedelta(loop.nextitem) %}
        {% do braze_currents.insert(table, work.columns, braze_currents.batch_sql(work, first_date=first, end_date=end, scope=scope)) %}
    {% endfor %}
{% endmacro %}
