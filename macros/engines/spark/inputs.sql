{# The user's own tables, read and checked in SQL. Values must be in the plain forms that Spark's casts read. #}
{% macro spark__land_inputs(landing) %}
    {% set queries = [] %}
    {% for origin in braze_currents.input_origins() %}
        {% set relation = origin.relation or 'braze_input_' ~ loop.index %}
        {% if not origin.relation %}
            {% do adapter.execute('create or replace temporary view ' ~ relation ~ " using csv options (header true, escape '\"', mode 'failfast', path "
                ~ braze_currents.text(origin.path) ~ ')') %}
        {% endif %}
        {% do queries.append(braze_currents.input_query(origin.input, relation, origin.relation or origin.path)) %}
    {% endfor %}
    {% do braze_currents.append(landing, queries | join('\nunion all\n')) %}

    {% set checks %}
        select problem from (
            select max(external_id_hash) as problem from {{ landing }}
            union all
            select input || ' has two different values for ' || concat_ws(' on ', currency, rate_date, figure_date) || '. Keep one.'
            from {{ landing }}
            where rate_date is not null or figure_date is not null
            group by input, currency, rate_date, figure_date
            having count(distinct struct(rate, sessions, purchases)) > 1
        ) as problems
        where problem is not null
        limit 1
    {% endset %}
    {% for row in braze_currents.fetch(checks) %}
        {% do braze_currents.stop(row.problem) %}
    {% endfor %}
    {{ return({}) }}
{% endmacro %}


{# For each table, its columns as {heading: kind}, and the groups of which every row needs one. #}
{% macro input_layout(name) %}
    {{ return({
        'braze_exchange_rates': ({'currency': 'currency', 'rate_date': 'date', 'rate': 'rate'}, [['currency'], ['rate_date'], ['rate']]),
        'braze_historical_merges': ({'user_id': 'id', 'orphaned_by_id': 'id', 'merged_at': 'time'}, [['user_id'], ['orphaned_by_id'], ['merged_at']]),
        'braze_erasure_requests': ({'user_id': 'id', 'external_user_id': 'id', 'app_group_id': 'id'}, [['user_id', 'external_user_id']]),
        'braze_dashboard_figures': ({'figure_date': 'date', 'sessions': 'count', 'purchases': 'count'}, [['figure_date']]),
    }[name]) }}
{% endmacro %}


{# A row's problem travels in external_id_hash, which is otherwise empty until the rows are stored. #}
{% macro input_query(name, relation, label) %}
    {% set kinds, needs = braze_currents.input_layout(name) %}
    {% set readings = {
        'id': ("case when not {0} rlike '^[0-9]([.,][0-9]+)?[eE]\\\\+[0-9]+$|^[0-9]+[.,]0+$|^#[A-Z/0]+[!?]$' then {0} end", 'an id kept as text'),
        'currency': ("case when {0} rlike '^[A-Za-z]{{3}}$' then upper({0}) end", 'three letters, such as EUR'),
        'date': ("case when {0} rlike '^[0-9]{{4}}-[0-9]+-[0-9]' then try_cast({0} as date) end", 'a date written as 2025-03-14'),
        'time': ("case when {0} rlike '^[0-9]{{4}}-[0-9]+-[0-9]' then try_cast({0} as timestamp) end", 'a time written as 2025-03-14 18:00:00'),
        'rate': ('case when try_cast({0} as double) between 1e-12 and 999999.999 then try_cast({0} as decimal(19, 12)) end', 'a number above 0 and below 1000000'),
        'count': ("case when {0} rlike '^[0-9]+(\\\\.0)?$' then cast({0} as bigint) end", 'a whole number'),
    } %}
    {% set aliases = {'externalid': 'externaluserid', 'brazeid': 'userid', 'date': 'figuredate'} %}
    {% set headings = {} %}
    {% for column in braze_currents.fetch('describe query select * from ' ~ relation) %}
        {% set key = modules.re.sub('[\\W_]', '', column.col_name | lower) %}
        {% do headings.update({aliases.get(key, key): braze_currents.identifier(column.col_name)}) %}
    {% endfor %}

    select '{{ name }}' as input, {{ 'cast(line as string)' if name == 'braze_erasure_requests' else 'null' }} as line,
        {%- for column in braze_currents.ledger_tables().inputs | reject('in', ['build_id', 'input', 'line', 'external_id_hash']) | list + ['external_user_id'] %}
        cast({{ readings[kinds[column]][0].format(column) if column in kinds else 'null' }} as string) as {{ column }},
        {%- endfor %}
        {{ braze_currents.text(label) }} || ', line ' || line || ': ' || case
            {%- for group in needs %}
            when coalesce({{ group | join(', ') }}) is null then '{{ group | join(' or ') }} is missing.'
            {%- endfor %}
            {%- for column, kind in kinds.items() %}
            when {{ column }} is not null and {{ readings[kind][0].format(column) }} is null then '{{ column }} is not {{ readings[kind][1] }}.'
            {%- endfor %}
        end as external_id_hash
    from (
        select row_number() over (order by position) + 1 as line, *
        from (
            select monotonically_increasing_id() as position
                {%- for column in kinds %}
                {%- set cell = 'trim(cast(' ~ headings.get(column.replace('_', ''), 'null') ~ ' as string))' %},
                case when lower({{ cell }}) not in ('', '-', 'n/a', '#n/a', 'na', 'nan', 'null', 'none') then {{ cell }} end as {{ column }}
                {%- endfor %}
            from {{ relation }}
        ) as cells
    ) as numbered
{% endmacro %}


{# dbt-spark's session method writes a seed's values into SQL unescaped, so an id with a quote would break or change. #}
{% macro spark__load_csv_rows(model, agate_table) %}
    {% for rows in agate_table.rows | batch(get_batch_size()) %}
        {% set sql %}
            insert into {{ this }} values
            {%- for row in rows %}
            (
                {%- for name in agate_table.column_names -%}
                cast({{ 'null' if row[name] is none else braze_currents.text(row[name]) }} as {{ model.config.column_types.get(name) or adapter.convert_type(agate_table, loop.index0) }})
                {{- ', ' if not loop.last }}
                {%- endfor -%}
            ){{ ',' if not loop.last }}
            {%- endfor %}
        {% endset %}
        {% do adapter.add_query(sql, abridge_sql_log=true) %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
