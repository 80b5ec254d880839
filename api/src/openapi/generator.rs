//! Makes the OpenAPI document from the handlers and the types that they send.

use actix_web::App;
use serde_json::{Map, Value, json};
use utoipa::OpenApi;
use utoipa::openapi::path::{Parameter, ParameterBuilder, ParameterIn};
use utoipa::openapi::security::{Http, HttpAuthScheme, SecurityScheme};
use utoipa::openapi::{
    ContentBuilder, ObjectBuilder, Ref, RefOr, Required, ResponseBuilder, Schema, Type,
};
use utoipa_actix_web::AppExt;

use quinal_archive::search::{FilterValues, Scope};
use quinal_export::{BIBLIOGRAPHY_FORMATS, FORMATS, Format};
use quinal_model::Kind;
use quinal_web::{API, Listing, MAX_PER_PAGE, Problem, REFINEMENTS, SORTS};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Quinal",
        description = "Evidence for historical board games, and playable reconstructions of their rules. \
                       The data is the Digital Ludeme Project's (Maastricht University); its evidence was compiled by Walter Crist."
    ),
    components(schemas(Problem))
)]
struct Base;

/// The document as the handlers and their types describe it.
pub fn generate() -> String {
    let mut api = json!(described());
    for item in members(&mut api["paths"]) {
        for operation in members(item) {
            if let Some(Value::Array(parameters)) = operation.get_mut("parameters") {
                parameters.iter_mut().for_each(allow_empty_value);
            }
        }
    }
    members(&mut api["components"]["schemas"]).for_each(lift_nested_parts);
    super::written(&api)
}

fn members(object: &mut Value) -> impl Iterator<Item = &mut Value> {
    object.as_object_mut().into_iter().flat_map(Map::values_mut)
}

/// Marks that an optional parameter may be empty, which counts as absent. utoipa cannot say so.
fn allow_empty_value(parameter: &mut Value) {
    let is_optional = parameter["in"] == "query" && parameter["required"] == false;
    let (schema, free_text) = (&parameter["schema"], json!({"type": "string"}));
    if is_optional && *schema != free_text && schema["items"] != free_text {
        parameter["allowEmptyValue"] = true.into();
    }
}

/// Repeats the parts of a nested `allOf` in the outer one, since generators of clients look only one
/// level deep. The nested one stays, because the document only grows.
fn lift_nested_parts(schema: &mut Value) {
    if let Some(Value::Array(parts)) = schema.get_mut("allOf") {
        let nested = parts.iter().filter_map(|part| part["allOf"].as_array());
        let lifted: Vec<_> = nested.flatten().cloned().collect();
        parts.extend(lifted);
    }
}

fn described() -> utoipa::openapi::OpenApi {
    let (_, mut api) = App::new()
        .into_utoipa_app()
        .openapi(Base::openapi())
        .configure(|config| crate::endpoints::register!(config))
        .split_for_parts();
    api.info.license = None;
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    api.components
        .get_or_insert_default()
        .add_security_scheme("token", bearer);
    let scopes = Kind::ALL
        .map(Scope::Only)
        .into_iter()
        .chain([Scope::Everything]);
    let lists = scopes.map(|scope| {
        (
            format!("{API}{}", Listing::all(scope).route()),
            list_parameters(scope),
        )
    });
    let overviews = ["map", "timeline", "attestations", "bibliography"].map(|name| {
        (
            format!("/api/v1/{name}"),
            list_parameters(Scope::Only(Kind::Evidence)),
        )
    });
    let (every, references) = (FORMATS.map(|about| about.format), BIBLIOGRAPHY_FORMATS);
    let exports: [(&str, &[Format]); 7] = [
        ("/api/v1/evidence", &every),
        ("/api/v1/evidence/{id}", &every),
        ("/api/v1/bibliography", &references),
        ("/api/v1/games/{id}", &references),
        ("/api/v1/rulesets/{id}", &references),
        ("/api/v1/sources/{id}", &references),
        ("/api/v1/reconstructions/{slug}", &references),
    ];
    let exports =
        exports.map(|(path, formats)| (path.to_owned(), vec![format_parameter(formats)], formats));
    let searches = lists.chain(overviews);
    let searches = searches.map(|(path, parameters)| (path, parameters, &[][..]));
    for (path, parameters, formats) in searches.chain(exports) {
        let operation = api
            .paths
            .paths
            .get_mut(&path)
            .and_then(|item| item.get.as_mut())
            .expect("a route");
        if let Some(RefOr::T(success)) = operation.responses.responses.get_mut("200") {
            let files = formats.iter().map(|format| {
                let about = format.about();
                let content = ContentBuilder::new().schema(Some(export_schema(about.format)));
                (about.media_type.to_owned(), content.build().into())
            });
            success.content.extend(files);
        }
        operation
            .parameters
            .get_or_insert_default()
            .extend(parameters.into_iter().map(Into::into));
    }
    let edition = parameter("edition", "Answer as the archive stood at this edition.")
        .schema(Some(ObjectBuilder::new().schema_type(Type::String)))
        .build();
    for item in api.paths.paths.values_mut() {
        // A POST that needs no token only reads.
        let post = item.post.iter_mut().filter(|post| post.security.is_none());
        for read in item.get.iter_mut().chain(post) {
            let parameters = read.parameters.get_or_insert_default();
            parameters.push(edition.clone().into());
        }
    }
    let problem = ContentBuilder::new()
        .schema(Some(Ref::from_schema_name("Problem")))
        .build();
    let failure = ResponseBuilder::new()
        .description("400 for a bad parameter, which is named; 404; 301 for a merged entry; 410 for a withdrawn or retired one. A write can also get 401, 403, 409, 412, 413, 415, 422, 428, 429 or 507.")
        .content("application/problem+json", problem)
        .build();
    for operation in api
        .paths
        .paths
        .values_mut()
        .flat_map(|item| {
            [
                &mut item.get,
                &mut item.post,
                &mut item.patch,
                &mut item.delete,
            ]
        })
        .flatten()
    {
        operation
            .responses
            .responses
            .insert("default".to_owned(), failure.clone().into());
    }
    api
}

fn format_parameter(formats: &[Format]) -> Parameter {
    let names = ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(formats.iter().map(|format| format.about().name)));
    let description = "Export the record, or the whole result without paging. The answer is then a file, \
                       which a generated client must take unparsed.";
    parameter("format", description).schema(Some(names)).build()
}

fn export_schema(format: Format) -> Schema {
    let of = |kind| ObjectBuilder::new().schema_type(kind);
    match format {
        Format::Csl => Schema::Array(of(Type::Object).to_array_builder().build()),
        Format::JsonLd | Format::GeoJson => Schema::Object(of(Type::Object).build()),
        _ => Schema::Object(of(Type::String).build()),
    }
}

fn parameter(name: &str, description: &str) -> ParameterBuilder {
    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Query)
        .required(Required::False)
        .description(Some(description))
}

/// The parameters of a list, from the table that the server itself reads, so the two cannot differ.
fn list_parameters(scope: Scope) -> Vec<Parameter> {
    let of = |kind| ObjectBuilder::new().schema_type(kind);
    let mut parameters = vec![
        parameter(
            "q",
            "Words that must all occur, \"phrases\", OR, NOT, prefixes such as game: and record ids.",
        )
        .schema(Some(of(Type::String))),
    ];
    for filter in scope.filters() {
        let any = format!(
            "{}. Repeat it to accept any of several values.",
            filter.title
        );
        parameters.push(match filter.values {
            FilterValues::Flag => {
                parameter(filter.name, filter.title).schema(Some(of(Type::Boolean)))
            }
            FilterValues::Known(known) => parameter(filter.name, &any).schema(Some(
                of(Type::String)
                    .enum_values(Some(known.iter().copied()))
                    .to_array_builder(),
            )),
            FilterValues::Ids(_) => parameter(filter.name, &format!("By id. {any}"))
                .schema(Some(of(Type::String).to_array_builder())),
            FilterValues::Size => parameter(
                filter.name,
                &format!("Such as `3x10`, either way round. {any}"),
            )
            .schema(Some(of(Type::String).to_array_builder())),
            FilterValues::Sites => parameter(
                filter.name,
                &format!("Such as `15,26-29`, which must all be marked. {any}"),
            )
            .schema(Some(of(Type::String).to_array_builder())),
            FilterValues::Tags => {
                parameter(filter.name, &any).schema(Some(of(Type::String).to_array_builder()))
            }
        });
    }
    if scope == Scope::Only(Kind::Evidence) {
        parameters.extend(REFINEMENTS.map(|(name, _, description)| {
            parameter(name, description).schema(Some(of(Type::String)))
        }));
    }
    parameters.extend([
        parameter(
            "without",
            "`FILTER:VALUE` leaves out what that filter would find, as in `uncertainty:Game not named`. Repeat it to leave out more.",
        )
        .schema(Some(of(Type::String).to_array_builder())),
        parameter(
            "spelling",
            "`exact` leaves out matches under other spellings and by related words.",
        )
        .schema(Some(
            of(Type::String).enum_values(Some(["forgiving", "exact"])),
        )),
        parameter(
            "sort",
            "`relevance` is the default with `q`. A minus sign reverses an order. Only evidence is sorted by date, type or place, and records that have none come last; other lists refuse these.",
        )
        .schema(Some(
            of(Type::String).enum_values(Some(SORTS.map(|(name, _)| name))),
        )),
        parameter("page", "Counting from 1.").schema(Some(of(Type::Integer).minimum(Some(1)))),
        parameter("per_page", "20 by default.").schema(Some(
            of(Type::Integer)
                .minimum(Some(1))
                .maximum(Some(MAX_PER_PAGE)),
        )),
    ]);
    parameters
        .into_iter()
        .map(ParameterBuilder::build)
        .collect()
}
