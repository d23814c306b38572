{# Moves the inbox's files that are due into the store, and returns the feeds' names. #}
{% macro land_inbox(run, store_sql, files) %}
    {# Read first, so that a load which ends meanwhile is not credited for files that this build did not see. #}
    {% set feeds = braze_currents.listed_feeds(run) %}
    {% set waiting = braze_currents.inbox('rows') %}
    {% do braze_currents.clear_inbox(run.loaded_files) if not braze_currents.has_transactions() %}
    {% set due = braze_currents.scratch('braze_due_files', braze_currents.due_files(run)) %}

    {% for row in braze_currents.fetch('select distinct chunk from ' ~ due ~ ' where row_count > 0 order by chunk') %}
        {% set rows %}
            select
                due.file_number,
                due.file_number * 4294967296 + mod(waiting.delivery_id, 4294967296) as delivery_id,
                due.event_type,
                due.delivered_at,
                {%- for field in braze_currents.landed_fields() %}
                waiting.{{ field }},
                {%- endfor %}
                waiting.fields
            from {{ waiting }} as waiting
            inner join {{ due }} as due on waiting.file_number = due.inbox_number
            where due.chunk = {{ row.chunk }}
        {% endset %}
        {% do braze_currents.scratch('braze_landed', rows) %}
        {% do adapter.execute(store_sql) %}
    {% endfor %}

    {% do braze_currents.insert(files, braze_currents.inbox_columns().files | list, 'select * from ' ~ due) %}
    {{ return(feeds) }}
{% endmacro %}


{# Takes out the files that the record lists. A failed one stays, so that every build names it until a load finds it mended or gone. #}
{% macro clear_inbox(loaded_files) %}
    {% set stored %}
        select waiting.file_number from {{ braze_currents.inbox('files') }} as waiting
        inner join {{ loaded_files }} as loaded on waiting.file_path = loaded.file_path and waiting.file_version = loaded.file_version
        where waiting.error is null and loaded.error is null
    {% endset %}
    {% for name in (['rows', 'files'] if braze_currents.fetch(stored ~ ' limit 1') else []) %}
        {% do adapter.execute('delete from ' ~ braze_currents.inbox(name) ~ ' where file_number in (' ~ stored ~ ')') %}
    {% endfor %}
{% endmacro %}


{# The files within the build's clock, numbered in the order in which one load would have read them all. #}
{% macro due_files(run) %}
    {%- set order = 'order by event_type, delivered_at, file_path, file_number' %}
    select
        file_number as inbox_number,
        row_number() over ({{ order }}) as file_number,
        floor(sum(row_count) over ({{ order }}) / 500000) as chunk,
        {{ braze_currents.inbox_columns().files | reject('==', 'file_number') | join(', ') }}
    from {{ braze_currents.inbox('files') }}
    where delivered_at is null
        or delivered_at between '{{ run.load_from or braze_currents.earliest_date() }}' and {{ braze_currents.literal(run.as_of) }}
{% endmacro %}


{# The feeds as the latest load named them. No day may close on files that it did not look for. #}
{% macro listed_feeds(run) %}
    {% set table = load_cached_relation(braze_currents.inbox('feeds')) %}
    {% set listed = braze_currents.fetch('select * from ' ~ table) if table else [] %}
    {% set advice = ' Run `currents load` with the same target and settings, then build again.' %}
    {% set feeds = [] %}
    {% for location in run.source.locations %}
        {% set found = listed | selectattr('location', '==', location) | first %}
        {% if target.type in ('snowflake', 'bigquery') %}
            {% do braze_currents.stop('On ' ~ target.type ~ ', read the files through an external table or a loader, and set currents_schema. See docs/warehouses.md.') %}
        {% elif not found %}
            {% do braze_currents.stop('On ' ~ target.type ~ ', a build stores the files that `currents load` has read, and its latest run did not list ' ~ location ~ '.' ~ advice) %}
        {% elif run.is_clock_given and found.listed_until.date() < run.as_of.date() %}
            {% do braze_currents.stop('as_of (' ~ run.as_of ~ ') would close days whose files have not been looked for. The latest load went up to ' ~ found.listed_until ~ '.' ~ advice) %}
        {% endif %}
        {% do feeds.append(found.feed) %}
    {% endfor %}
    {{ return(feeds) }}
{% endmacro %}
