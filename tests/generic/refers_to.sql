{# Each value of the column is in `field` of the model `to`. tested_rows() says what `day` and `audit_only` do. #}
{% test refers_to(model, column_name, to, field, day=none, audit_only=false) %}
{% call(is_tested) braze_currents.tested_rows(day, audit_only) %}
{% call braze_currents.when_ready() %}
with children as (
    select distinct {{ column_name }} as id
    from {{ model }}
    where {{ column_name }} is not null and {{ is_tested }}
)

select id from children
where not exists (select 1 from {{ to }} as parents where parents.{{ field }} = children.id)
{% endcall %}
{% endcall %}
{% endtest %}
