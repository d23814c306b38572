{# What each log of names is about, by its table. #}
{% macro logged_subjects() %}
    {{ return({
        'changelogs_campaign': 'campaign', 'snapshots_campaign_message_variation': 'message_variation',
        'changelogs_canvas': 'canvas', 'snapshots_canvas_variation': 'canvas_variation', 'snapshots_canvas_step': 'canvas_step',
    }) }}
{% endmacro %}


{#
    Braze's share keeps the names of campaigns and Canvases in logs of their own. Returns {subject: scratch table} of
    each name and the seconds for which it held. The first name also stands for the time before it was logged.
#}
{% macro name_logs(relations) %}
    {% set subjects, logs = braze_currents.logged_subjects(), {} %}
    {% for relation in relations %}
        {% set subject = subjects.get(braze_currents.without_share_suffix(braze_currents.without_table_prefix(relation.identifier))) %}
        {% set columns = braze_currents.raw_columns(relation) if subject else {} %}
        {% if 'api_id' in columns and 'name' in columns and 'time' in columns %}
            {% do logs.update({subject: braze_currents.scratch('braze_' ~ subject, braze_currents.name_periods(relation, columns))}) %}
        {% elif subject %}
            {% do braze_currents.warn_of_table(relation.identifier, 'is skipped: a log of names needs the columns api_id, name and time.') %}
        {% endif %}
    {% endfor %}
    {{ return(logs) }}
{% endmacro %}


{% macro name_periods(relation, columns) %}
    select
        api_id,
        name,
        case when row_number() over (partition by api_id order by seconds, name) = 1 then 0 else seconds end as from_seconds,
        lead(seconds, 1, 1e18) over (partition by api_id order by seconds, name) as until_seconds
    from (
        select
            {{ braze_currents.raw_value('api_id', columns.api_id).text }} as api_id,
            {{ braze_currents.raw_value('name', columns.name).text }} as name,
            {{ braze_currents.event_seconds(columns) }} as seconds
        from {{ relation }} as source
    ) as entries
    where name <> '' and seconds is not null
{% endmacro %}


{# A table's columns with the logged names where it has none of its own, and the joins that supply them. #}
{% macro with_logged_names(columns, logs) %}
    {% set named, joins = dict(columns), [] %}
    {% for subject, table in logs.items() if subject ~ '_id' in columns %}
        {% set log = subject ~ '_names' %}
        {% set own = columns.get(subject ~ '_name') %}
        {% set seconds = braze_currents.event_seconds(columns) %}
        {% set name = 'coalesce(nullif(' ~ braze_currents.value_text(own.sql, own.type) ~ ", ''), " ~ log ~ '.name)' if own else log ~ '.name' %}
        {% do named.update({subject ~ '_name': {'sql': name, 'type': 'text'}}) %}
        {% set join %}
            left join {{ table }} as {{ log }} on
                {{ log }}.api_id = {{ braze_currents.raw_value('api_id', columns[subject ~ '_id']).text }}
                and {{ log }}.from_seconds <= {{ seconds }} and {{ seconds }} < {{ log }}.until_seconds
        {% endset %}
        {% do joins.append(join) %}
    {% endfor %}
    {{ return({'columns': named, 'joins': joins | join}) }}
{% endmacro %}
