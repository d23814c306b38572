{# True for the last 7 closed days, less the `skip` newest days. The bounds are literals, so other days are not read. #}
{% macro in_last_week(column, skip=0) %}
    {%- set last = braze_currents.last_build() if execute -%}
    {%- set end = (last.open_from if last else braze_currents.earliest_date()) - modules.datetime.timedelta(skip) -%}
    {{- return(braze_currents.between_days(column, end - modules.datetime.timedelta(7), end)) -}}
{% endmacro %}


{# A query for the styles of external id in each workspace, among the customers for whom `condition` holds. #}
{% macro external_id_styles(condition='true') %}
with styled as (

    select
        app_group_id,
        case
            when external_user_id like '_%@_%._%' then 'email'
            when regexp_extract(external_user_id, '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$', 0) <> '' then 'uuid'
            when regexp_extract(external_user_id, '^[0-9]+$', 0) <> '' then 'number'
            else 'other'
        end as id_style
    from {{ ref('dim_braze_customers') }}
    where external_user_id is not null and {{ condition }}

),

counted as (

    select
        app_group_id,
        id_style,
        count(*) as customers
    from styled
    group by app_group_id, id_style

)

select
    app_group_id,
    id_style,
    customers,
    {{ braze_currents.share('customers', 'sum(customers) over (partition by app_group_id)') }} as customer_share,
    row_number() over (partition by app_group_id order by customers desc, id_style) = 1 as is_main_style,
    count(*) over (partition by app_group_id) > 1 as is_mixed
from counted
{% endmacro %}
