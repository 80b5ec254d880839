//! Importing a spreadsheet.

use actix_web::web::{Json, Payload};
use actix_web::{HttpRequest, post};

use quinal_archive::import::ImportMode;
use quinal_archive::views::ImportReport;
use quinal_import::upload;
use quinal_web::{Params, Shared, WebError, access, bodies, work_on};

#[cfg(feature = "openapi")]
use super::images::File;

/// Import CSV, TSV, XLSX, XLS, ODS, JSON Lines or a file of Pleiades', all of it or none
#[cfg_attr(feature = "openapi", utoipa::path(
    tag = "curation",
    security(("token" = [])),
    params(
        ("dry_run" = Option<bool>, Query, description = "Report what would change, and change nothing."),
        ("name" = Option<String>, Query, description = "The file's name, for the records' history."),
        ("map" = Option<Vec<String>>, Query, description = "`FIELD=COLUMN`: the column that gives a field."),
        ("set" = Option<Vec<String>>, Query, description = "`FIELD=VALUE`: a value for the rows that give none."),
        ("sheet" = Option<String>, Query, description = "The worksheet of a workbook."),
        ("encoding" = Option<String>, Query, description = "The encoding of text that is not Unicode, such as `windows-1251`. By default it is guessed."),
    ),
    request_body(content = File, content_type = "application/octet-stream"),
    responses((status = OK, description = "The report.", body = ImportReport))
))]
#[post("/api/v1/imports")]
pub async fn import_spreadsheet(
    archive: Shared,
    request: HttpRequest,
    mut params: Params,
    payload: Payload,
) -> Result<Json<ImportReport>, WebError> {
    let curator = access::bearer(&archive, &request).await?;
    let mode = match params.one("dry_run")?.as_deref() {
        Some("true") => ImportMode::DryRun,
        Some("false") | None => ImportMode::Keep,
        Some(other) => {
            return Err(WebError::parameter(
                "dry_run",
                format!("“{other}” is not true or false"),
            ));
        }
    };
    let (name, mapping) = (params.one("name")?, params.mapping()?);
    let encoding = params
        .one("encoding")?
        .map(|name| name.parse())
        .transpose()
        .map_err(|cause: String| WebError::parameter("encoding", cause))?;
    params.finish()?;
    let file = bodies::bytes(&request, payload, upload::MAX_BYTES).await?;
    work_on(archive, move |archive| {
        let (_, batch) = upload::read(
            &file,
            name.as_deref().unwrap_or("upload"),
            &mapping,
            encoding,
        );
        archive.import_upload(batch?, &curator, mode).map(Json)
    })
    .await
}
