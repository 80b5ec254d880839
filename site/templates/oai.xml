<?xml version="1.0" encoding="UTF-8"?>
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/ http://www.openarchives.org/OAI/2.0/OAI-PMH.xsd">
  <responseDate>{{ now }}</responseDate>
  <request{% if let Some(request) = request %} verb="{{ request.verb }}"{% for (name, value) in request.arguments %} {{ name }}="{{ value }}"{% endfor %}{% endif %}>{{ repository.address() }}</request>
  {%- if let Err(fault) = answer %}
  <error code="{{ fault.0 }}">{{ fault.1 }}</error>
  {%- else if let (Ok(answer), Some(request)) = (answer.as_ref(), request.as_ref()) %}
  <{{ request.verb }}>
    {%- match answer %}
    {%- when Answer::Identity(earliest) %}
    <repositoryName>Quinal: evidence for historical board games</repositoryName>
    <baseURL>{{ repository.address() }}</baseURL>
    <protocolVersion>2.0</protocolVersion>
    <adminEmail>{{ repository.email }}</adminEmail>
    <earliestDatestamp>{{ earliest }}</earliestDatestamp>
    <deletedRecord>persistent</deletedRecord>
    <granularity>YYYY-MM-DDThh:mm:ssZ</granularity>
    {%- when Answer::Formats %}
    <metadataFormat>
      <metadataPrefix>{{ FORMAT }}</metadataPrefix>
      <schema>http://www.openarchives.org/OAI/2.0/oai_dc.xsd</schema>
      <metadataNamespace>http://www.openarchives.org/OAI/2.0/oai_dc/</metadataNamespace>
    </metadataFormat>
    {%- when Answer::Sets(games) %}
    {%- for game in games %}
    <set><setSpec>{{ game.id }}</setSpec><setName>{{ game.name }}</setName></set>
    {%- endfor %}
    {%- when Answer::Items { items, has_metadata, token } %}
    {%- for item in items %}
    {% if has_metadata %}<record>{% endif %}<header{% if item.header.is_retired %} status="deleted"{% endif %}>
      <identifier>{{ repository.namespace }}{{ item.header.id }}</identifier>
      <datestamp>{{ item.header.changed }}</datestamp>
      {%- if let Some(game) = item.header.game %}
      <setSpec>{{ game }}</setSpec>
      {%- endif %}
    </header>
    {%- if !item.elements.is_empty() %}
    <metadata>
      <oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:schemaLocation="http://www.openarchives.org/OAI/2.0/oai_dc/ http://www.openarchives.org/OAI/2.0/oai_dc.xsd">
        {%- for (name, text) in item.elements %}
        <dc:{{ name }}>{{ text }}</dc:{{ name }}>
        {%- endfor %}
      </oai_dc:dc>
    </metadata>
    {%- endif %}
    {%- if has_metadata %}</record>{% endif %}
    {%- endfor %}
    {%- if let Some(token) = token %}
    <resumptionToken>{{ token }}</resumptionToken>
    {%- endif %}
    {%- endmatch %}
  </{{ request.verb }}>
  {%- endif %}
</OAI-PMH>
