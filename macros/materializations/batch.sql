{# What a model of `braze_batches` knows of the rows that it is asked for. As compiled, its batch is all of time. #}
{% macro batch() %}
    {% if execute and flags.WHICH in ('build', 'run', 'retry') and model.resource_type == 'model' and not model.config.meta.may_be_view
        and model.config.materialized not in ('braze_batches', 'braze_store') %}
        {% do braze_currents.stop(model.name ~ " has been given the materialization '" ~ model.config.materialized ~ "', which would lose stored data. "
            ~ "In dbt_project.yml, move +materialized under your own project's name.") %}
    {% endif %}
    {% set given = model.get('braze_batch') or {} %}
    {% set first = given.first_date or braze_currents.earliest_date() %}
    {{ return({
        'first_date': first,
        'end_date': given.end_date or '2200-01-01',
        'start': "date '" ~ first ~ "'",
        'end': "date '" ~ (given.end_date or '2200-01-01') ~ "'",
        'monday': "date '" ~ (first - modules.datetime.timedelta(first.weekday())) ~ "'",
        'clock': "timestamp '" ~ (given.as_of or '2200-01-01 00:00:00') ~ "'",
        'build_id': given.build_id or 0,
        'after_build_id': given.after_build_id or 0,
        'is_incremental': 'build_id' in given,
        'is_first': given.get('is_first', true),
        'scope': given.scope or 'true',
    }) }}
{% endmacro %}


{% macro earliest_date() %}{{ return(modules.datetime.date(1970, 1, 5)) }}{% endmacro %}


{# The bounds have no type, so that they suit a date or a timestamp. #}
{% macro in_batch(column) -%}
    {%- set batch = braze_currents.batch() -%}
    {{ column }} >= '{{ batch.first_date }}' and {{ column }} < '{{ batch.end_date }}'
{%- endmacro %}


{# True for the ids in hand: all, one shard of them, or those that an erasure touches. #}
{% macro in_scope(column) %}{{ return(braze_currents.batch().scope.format(column)) }}{% endmacro %}


{# The model's SQL for one batch of its work. #}
{% macro batch_sql(work) %}
    {% do model.update({'braze_batch': dict(work, **kwargs)}) %}
    {{ return(render(model.raw_code)) }}
{% endmacro %}


{#
    Cuts the days from `first` into batches of about `max_events`, which bounds memory. The last has the end given.
    A weekly batch also ends before each Monday, unless the warehouse is so small that statements cost more than rows.
#}
{% macro cut_into_batches(first, end, max_events, is_weekly=false) %}
    {% set is_long = not end or (end - first).days > 1 %}
    {% set days = braze_currents.fetch('select day, max(row_count) as row_count from ' ~ braze_currents.readable_relation('stg_braze_days')
        ~ ' where day >= ' ~ braze_currents.literal(first) ~ ' group by day order by day') if is_long else [] %}
    {% set longest = is_weekly and (91 if days | sum(attribute='row_count') < 20000 else 7) %}
    {% set batches = [{'first_date': first, 'end_date': end, 'events': 0}] %}
    {% for row in days if not end or row.day < end %}
        {% set is_cut = batches[-1].events + row.row_count > max_events or (longest and (row.day - braze_currents.earliest_date()).days % longest == 0) %}
        {% if is_cut and not loop.first %}
            {% do batches[-1].update({'end_date': row.day}) %}
            {% do batches.append({'first_date': row.day, 'end_date': end, 'events': 0}) %}
        {% endif %}
        {% do batches[-1].update({'events': batches[-1].events + row.row_count}) %}
    {% endfor %}
    {{ return(batches if not end or first < end else []) }}
{% endmacro %}


{# The conditions on an id `{0}` that split the profiles into shards that fit in memory. #}
{% macro shards() %}
    {% set size = model.config.meta.is_sharded and (braze_currents.setting('braze_shard_profiles') or braze_currents.profiles_in_memory()) %}
    {% set profiles = size and braze_currents.fetch_one('select count(distinct user_id) as profiles from '
        ~ braze_currents.readable_relation('stg_braze_seen_profiles')).profiles %}
    {% set count = (profiles / size) | round(0, 'ceil') | int if size else 1 %}
    {% set scopes = [] %}
    {% for shard in range(count) if count > 1 %}
        {% do scopes.append('mod(' ~ braze_currents.row_hash(['{0}']) ~ ', ' ~ count ~ ') = ' ~ shard) %}
    {% endfor %}
    {{ return(scopes or ['true']) }}
{% endmacro %}


{# A query for the rows of a table of changes that hold on some day of the batch, each with the `until_date` of the next. #}
{% macro spans_in_batch(changes, id, day) -%}
    {%- set batch = braze_currents.batch() %}
    select * from (
        select *, coalesce(lead({{ day }}) over (partition by {{ id }} order by {{ day }}), {{ batch.end }}) as until_date
        from {{ changes }}
        where {{ day }} < {{ batch.end }} and {{ braze_currents.in_scope(id) }}
    ) as spans
    where until_date > {{ batch.start }}
{%- endmacro %}
