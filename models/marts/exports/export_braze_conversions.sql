{%- set given = braze_currents.setting('braze_conversion_events') %}
{%- set names = [] %}
{%- for name in (given if braze_currents.is_text_list(given) else []) %}
    {%- do names.append(braze_currents.text(name)) %}
{%- endfor %}

{{ braze_currents.export_stream(
    "order_kind = 'purchase'" ~ (' or (is_custom_event and name in (' ~ names | join(', ') ~ '))' if names else ''),
    ['case when is_custom_event then name end as event_name', 'order_amount as value', 'order_currency as currency']
) }}
