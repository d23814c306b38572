{# The rows of every place that holds one of the user's tables, as trimmed text under our own column names. #}
{% macro input_cells() %}
    {%- set columns = braze_currents.input_columns() %}
    {%- set text, places = dbt.type_string(), braze_currents.input_places(braze_currents.link_inputs()) %}
    {%- set reads = [] %}
    {%- set files = ref('stg_braze_input_files') if braze_currents.reads_input_files() else braze_currents.loaded_input_files(places) %}
    {%- if files %}
        {%- set headings = {} %}
        {%- for column in columns %}{% do headings.update({column: braze_currents.own_column(column)}) %}{% endfor %}
        {%- do reads.append({'input': 'input', 'place': 'place', 'unit': "'line'", 'line': 'line', 'problem': 'problem',
            'hash': 'external_id_hash', 'headings': headings, 'relation': files}) %}
    {%- endif %}
    {%- for place in places if not place.path %}
        {%- do reads.append(braze_currents.read_of_relation(place)) %}
    {%- endfor %}

    {%- for read in reads or [{'headings': {}}] %}
    select
        cast({{ read.input or 'null' }} as {{ text }}) as input,
        cast({{ read.place or 'null' }} as {{ text }}) as place,
        cast({{ read.unit or 'null' }} as {{ text }}) as unit,
        cast({{ read.line or 'null' }} as bigint) as line,
        cast({{ read.problem or 'null' }} as {{ text }}) as problem,
        cast({{ read.inexact_column or 'null' }} as {{ text }}) as inexact_column,
        cast({{ read.hash or 'null' }} as {{ text }}) as external_id_hash,
        {%- for column in columns %}
        {{ braze_currents.typed_cell(read.headings[column]) if column in read.headings else 'cast(null as ' ~ text ~ ')' }}
            as {{ 'figure_date' if column == 'date' else column }}{{ ',' if not loop.last }}
        {%- endfor %}
    {{ 'from ' ~ read.relation if read.relation }}
    {{ 'union all' if not loop.last }}
    {%- endfor %}
{% endmacro %}


{# A cell without its padding, visible or not, and null if it only says that there is no value. #}
{% macro typed_cell(column) -%}
    {%- set padding = ' \t\r\n\u00a0\u2007\u2009\u202f\u3000\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufeff' %}
    {%- set cell = braze_currents.trimmed(braze_currents.as_text(column), padding) -%}
    case when lower({{ cell }}) not in ('', '-', '–', '—', 'n/a', '#n/a', 'na', 'nan', 'null', 'none', {{ braze_currents.text('\\n') }}) then {{ cell }} end
{%- endmacro %}


{# The SQL expressions that read one relation. One that cannot be read gives a single row, with its problem. #}
{% macro read_of_relation(place) %}
    {% set read = {'input': braze_currents.text(place.input), 'place': braze_currents.text(place.place), 'headings': {}} %}
    {% set columns = [] if place.problem else adapter.get_column_schema_from_query('select * from ' ~ place.relation ~ ' where false limit 0') %}
    {% set header = {'problem': place.problem} if place.problem else braze_currents.match_header(place, columns) %}
    {% if header.problem %}
        {{ return(dict(read, problem=braze_currents.text(header.problem))) }}
    {% endif %}

    {% set inexact = [] %}
    {% for name, column in header.columns.items() %}
        {% set heading = braze_currents.identifier(column.name) %}
        {% do read.headings.update({name: heading}) %}
        {# dbt guesses the type of a seed's column, and a guess other than text may have changed an id. #}
        {% set types = 'float|double|real' ~ ('|int|fixed|dec|num|bool|date|time' if place.file and column.name not in place.column_types else '') %}
        {% if (name.endswith('_id') or name == 'value') and modules.re.search('(?i)' ~ types, column.dtype) %}
            {% do inexact.append('when ' ~ heading ~ ' is not null then ' ~ braze_currents.text(name)) %}
        {% endif %}
    {% endfor %}
    {# In a database, a seed's rows lie in the order of its file. Any others have no order, so they are given one. #}
    {% set has_lines = place.file and braze_currents.has_transactions() %}
    {% set line = '1 + row_number() over ()' if has_lines else 'row_number() over (order by ' ~ read.headings.values() | join(', ') ~ ')' %}
    {{ return(dict(
        read, relation=place.relation, line=line, unit="'line'" if has_lines else "'sorted row'",
        inexact_column='case ' ~ inexact | join(' ') ~ ' end' if inexact else none
    )) }}
{% endmacro %}


{# Which column is which, whatever its case, spaces and punctuation: {columns} by our names, or {problem}. #}
{% macro match_header(place, columns) %}
    {% set layout = braze_currents.input_layouts()[place.input] %}
    {% set aliases = {'externalid': 'externaluserid', 'brazeid': 'userid', 'figuredate': 'date'} %}
    {% set names, found, others = {}, {}, {} %}
    {% for name in layout.required + layout.one_of + layout.optional %}
        {% do names.update({name.replace('_', ''): name}) %}
    {% endfor %}
    {% for alias, key in aliases.items() if key in names %}
        {% do names.update({alias: names[key]}) %}
    {% endfor %}
    {% for column in columns %}
        {% set key = modules.re.sub('[\\W_]', '', column.name | lower) %}
        {% if names.get(key) in found %}
            {{ return({'problem': place.place ~ ', column ' ~ names[key] ~ ': the header has this column twice. Keep one.'}) }}
        {% endif %}
        {% do found.update({names[key]: column}) if key in names else others.update({key: loop.index}) %}
    {% endfor %}

    {% if layout.required | reject('in', found) | list or (layout.one_of and not layout.one_of | select('in', found) | list) %}
        {% set wanted = [layout.required | join(', '), layout.one_of | join(' or ')] | select | join(' and ') %}
        {{ return({'problem': place.place ~ ': the header is not recognised. Name the columns ' ~ wanted ~ ', separated in a seed by commas.'}) }}
    {% endif %}
    {% for key, name in names.items() if name not in found and name != 'note' %}
        {% set pairs = modules.re.findall('(?=(..))', key) %}
        {% for other, position in others.items() if (other | length - key | length) | abs <= 2 and pairs | select('in', other) | list | length >= 0.6 * pairs | length %}
            {{ return({'problem': place.place ~ ', column ' ~ position ~ ': the heading looks like a misspelt ' ~ name ~ '. Correct it, or give it a different name.'}) }}
        {% endfor %}
    {% endfor %}
    {{ return({'columns': found}) }}
{% endmacro %}
