{% set messages %}
select message from {{ ref('rpt_braze_health_findings') }}
where topic = 'phantom purchases'
{% endset %}
{{ braze_currents.warning(messages) }}
