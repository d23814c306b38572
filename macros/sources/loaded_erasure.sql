{# Erasure reaches the rows that wait in the inbox too. #}
{% macro blank_waiting_rows(erased) %}
    {% do adapter.execute(braze_currents.blank_waiting_sql(erased)) if load_cached_relation(braze_currents.inbox('rows')) %}
{% endmacro %}


{#
    A statement that ends in a condition. Each row keeps what the store would keep of it, and what the store has yet to
    work out: whether its JSON is valid, and an order's amount and id.
#}
{% macro blank_waiting_sql(erased) %}
    {% set order = {} %}
    {% for key in ['order_id', 'total_value', 'currency'] %}
        {% do order.update({key: braze_currents.json_text('properties', key)}) %}
    {% endfor %}
    {% set kept_json = {
        'properties': "case when name like 'ecommerce.order%' then " ~ braze_currents.json_object(order) ~ " else '{}' end",
        'custom_attributes': "'{}'",
    } %}
    update {{ braze_currents.inbox('rows') }} set
        {%- for column in kept_json %}
        {{ column }} = case
            when {{ braze_currents.is_json(column) }} then {{ kept_json[column] }}
            when {{ braze_currents.clean_text(column) }} is not null then 'not JSON'
        end,
        {%- endfor %}
        {%- for column, value in braze_currents.blanked_payload().items() if column not in kept_json %}
        {{ column }} = {{ value }},
        {%- endfor %}
        is_blanked = true
    where is_blanked is null and (user_id in (select user_id from {{ erased }}) or orphaned_by_id in (select user_id from {{ erased }}))
{% endmacro %}
