<TEI xmlns="http://www.tei-c.org/ns/1.0" xml:id="{{ record.id }}">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>{{ entry.title() }}</title><author>{{ entry.author() }}</author></titleStmt>
      <editionStmt><edition n="{{ record.revision }}">Revision {{ record.revision }}</edition></editionStmt>
      <publicationStmt>
        <distributor>Quinal</distributor>
        <idno type="{% if entry.is_dlps() %}DLP{% else %}Quinal{% endif %}">{{ record.id }}</idno>
        {%- if let Some(url) = entry.url %}
        <idno type="URI">{{ url }}</idno>
        {%- endif %}
      </publicationStmt>
      <sourceDesc>
        <bibl>{{ entry.author() }}, {{ record.id }}</bibl>
        {%- for source in entry.sources() %}
        <bibl>{{ source }}</bibl>
        {%- endfor %}
      </sourceDesc>
    </fileDesc>
    <profileDesc>
      <creation>
        {%- if let Some(date) = entry.date() %}
        <date{% for (name, year) in self.bounds() %} {{ name }}="{{ year }}"{% endfor %}>{{ date }}</date>
        {%- endif %}
        {%- for area in record.areas %}
        <placeName>{{ area }}</placeName>
        {%- endfor %}
        {%- for point in record.points %}
        <geo>{{ point.lat }} {{ point.lon }}</geo>
        {%- endfor %}
      </creation>
      {%- if record.kind.is_some() || entry.tags().next().is_some() %}
      <textClass><keywords>{% if let Some(kind) = record.kind %}<term>{{ kind }}</term>{% endif %}
        {%- for (title, tag) in entry.tags() %}<term n="{{ title }}">{{ tag }}</term>{% endfor -%}
      </keywords></textClass>
      {%- endif %}
    </profileDesc>
  </teiHeader>
  <text><body>
    <head>{{ entry.title() }}</head>
    <div type="content"><ab xml:space="preserve">{% if let Some(content) = record.content %}{{ content }}{% endif %}</ab></div>
    {%- if let Some(rules) = record.rules %}
    <div type="rules"><ab xml:space="preserve">{{ rules }}</ab></div>
    {%- endif %}
    {%- if let Some(board) = entry.board() %}
    <div type="board"><head>{{ entry.board_label() }}</head><ab>{{ board }}</ab></div>
    {%- endif %}
    {%- if let Some(summary) = record.summary %}
    <div type="{% if record.is_curated("summary") %}summary{% else %}model-written-paraphrase{% endif %}"><ab>{{ summary }}</ab></div>
    {%- endif %}
    {%- if let Some(corrections) = entry.corrections() %}
    <div type="corrections"><ab>{{ corrections }}</ab></div>
    {%- endif %}
    {%- for warning in record.warnings %}
    <div type="warning"><ab>{{ warning }}</ab></div>
    {%- endfor %}
  </body></text>
</TEI>
