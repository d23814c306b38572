{%- set rows = [] %}
{%- for asset in ['profiles', 'activations', 'engagements', 'conversions'] %}
    {%- do ref('export_braze_' ~ asset) %}
    {%- set columns = {} %}
    {%- if asset == 'profiles' %}
        {%- for feature in braze_currents.declared_features() %}
            {%- do columns.update({feature.name: {'description': feature.description or 'A declared feature: ' ~ feature.definition}}) %}
        {%- endfor %}
        {%- do columns.update(graph.nodes['model.braze_currents.snapshot_braze_customers'].columns if execute else {}) %}
    {%- endif %}
    {%- do columns.update(graph.nodes['model.braze_currents.export_braze_' ~ asset].columns if execute else {}) %}
    {%- for name, column in columns.items() %}
        {%- do rows.append([braze_currents.text(asset), braze_currents.text(name), braze_currents.text(column.description)]) %}
    {%- endfor %}
{%- endfor %}

select
    asset,
    column_name,
    description
from (
    values
    {%- for row in rows %}
    ({{ row | join(', ') }}){{ ',' if not loop.last }}
    {%- endfor %}
) as described (asset, column_name, description)
