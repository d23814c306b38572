{#
    A model is written for one batch of days. As compiled, its batch is all of time, so the SQL in target/compiled is
    its whole definition and can be run and unit tested. The materialization puts each real batch in place of these.
    Each marker holds a lone quote, which a user's text cannot, as its quotes are escaped.
#}
{% macro earliest_date() %}{{ return(modules.datetime.date(1970, 1, 5)) }}{% endmacro %}

{% macro batch_start() -%} date '1970-01-05' /* batch start */ {%- endmacro %}

{# The day after the batch. #}
{% macro batch_end() -%} date '2200-01-01' /* batch end */ {%- endmacro %}

{% macro build_clock() -%} timestamp '2200-01-01 00:00:00' /* as_of */ {%- endmacro %}

{% macro in_batch(column) -%}
    {{ column }} >= {{ braze_currents.batch_start() }} and {{ column }} < {{ braze_currents.batch_end() }}
{%- endmacro %}

{# True for the profiles in hand: all, one shard of them, or those that an erasure touches. #}
{% macro in_scope(column) -%} true /* 'scope' {{ column }} */ {%- endmacro %}

{# Wraps SQL that reads the model's own table, and so is left out until the table exists. #}
{% macro once_built() -%}
    {%- for line in caller().strip().splitlines() %}
    --'once built' {{ line }}
    {%- endfor %}
{% endmacro %}


{# The model's SQL for a batch: {first, end, clock, scope}, each optional. `scope` is a condition on the column \1. #}
{% macro for_batch(sql, batch) %}
    {% set query = namespace(sql=sql.replace("--'once built' ", '')) %}
    {% for key, marker in [('first', braze_currents.batch_start()), ('end', braze_currents.batch_end()), ('clock', braze_currents.build_clock())] if batch.get(key) %}
        {% set query.sql = query.sql.replace(marker, braze_currents.literal(batch[key])) %}
    {% endfor %}
    {{ return(modules.re.sub("true /\\* 'scope' ([\\w.]+) \\*/", batch.scope, query.sql) if batch.scope else query.sql) }}
{% endmacro %}
