//! The page on which readings are played many times over.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, web};
use askama::Template;

use super::charts::Chart;
use super::heat_map::heat_maps;
use super::titles;
use crate::prose;
use crate::reply::{Page, Reply, page};
use quinal_archive::games::{self, Arm, Comparison, Lineup};
use quinal_archive::views::OptionView;
use quinal_rules::Player;
use quinal_web::{
    ComparisonRequest, MAX_ARMS, Params, Shared, Standing, Urls, WebError, answers, query_string,
    read,
};

/// Without scripts, how many seconds the page rests before it plays on, so that it can be read and
/// cancelled. It rests longer if the server is busy.
const PAUSE: u32 = 1;
const PAUSE_WHEN_BUSY: u32 = 5;

#[derive(Template)]
#[template(path = "compare.html")]
struct ComparePage {
    urls: Urls,
    titles: Vec<(String, String)>,
    columns: Vec<Column>,
    request: ComparisonRequest,
    /// The most players in any arm.
    players: usize,
    outcome: Outcome,
}

enum Outcome {
    NotRun,
    /// How many games are played, of how many. None if the server was too busy to play on.
    UnderWay(Option<(u64, u64)>),
    Finished(Box<Report>),
    Refused(WebError),
}

struct Report {
    comparison: Comparison,
    charts: Vec<Chart>,
    /// By arm.
    heat_maps: Vec<Chart>,
}

impl Report {
    fn new(comparison: Comparison, lineup: &Lineup) -> Result<Self, WebError> {
        Ok(Self {
            charts: Chart::all(&comparison)?,
            heat_maps: heat_maps(&comparison, lineup)?,
            comparison,
        })
    }
}

impl Outcome {
    fn of(standing: Result<Standing, WebError>) -> Result<Self, WebError> {
        Ok(match standing {
            Ok(Standing::Finished(comparison, lineup)) => {
                Self::Finished(Box::new(Report::new(*comparison, &lineup)?))
            }
            Ok(Standing::UnderWay { played, games }) => Self::UnderWay(Some((played, games))),
            Err(error) if error.status == StatusCode::TOO_MANY_REQUESTS => Self::UnderWay(None),
            Err(error) => Self::Refused(error),
        })
    }

    fn status(&self) -> StatusCode {
        match self {
            Self::NotRun | Self::Finished(_) => StatusCode::OK,
            Self::UnderWay(Some(_)) => StatusCode::ACCEPTED,
            Self::UnderWay(None) => StatusCode::TOO_MANY_REQUESTS,
            Self::Refused(error) => error.status,
        }
    }
}

/// The page of a study, which plays it if `is_run`.
fn address(urls: &Urls, request: &ComparisonRequest, is_run: bool) -> String {
    let run = is_run.then(|| ("run", "1".to_owned()));
    urls.with_query("/compare", request.pairs().into_iter().chain(run))
}

/// One arm, as the form shows it.
struct Column {
    slug: String,
    options: Vec<OptionView>,
    players: usize,
    first: usize,
}

/// The arms of a submitted form. One whose reconstruction has just been changed loses the
/// old one's settings.
fn submitted(params: &mut Params) -> Result<Vec<Arm>, WebError> {
    let mut arms = Vec::new();
    for nth in 1..=MAX_ARMS {
        let (slug, shown) = (
            params.one(&format!("slug{nth}"))?,
            params.one(&format!("shown{nth}"))?,
        );
        let first = params.players(&format!("first{nth}"))?.pop();
        let options = params.prefixed(&format!("options{nth}."));
        arms.extend(slug.map(|slug| match shown {
            Some(shown) if shown == slug => Arm {
                slug,
                options,
                first,
            },
            _ => Arm {
                slug,
                ..Arm::default()
            },
        }));
    }
    Ok(arms)
}

pub async fn show(archive: Shared, urls: Urls, mut params: Params) -> Page {
    let (mut request, from_form) = (
        ComparisonRequest::read(&mut params)?,
        submitted(&mut params)?,
    );
    let is_run = params.one("run")?.is_some();
    params.finish()?;
    if !from_form.is_empty() {
        // The results get a short address, which can be cited.
        return page(archive, move |snapshot| {
            let mut seats = 0;
            for arm in &from_form {
                let ready = games::ready_arm(snapshot, arm)?;
                seats = ready.prepared.rules.players().max(seats);
                request.arms.push(ready.arm);
            }
            // The form had the seats of the games that it showed, which may since have changed.
            if !request.experiment.players.is_empty() {
                request.experiment.players = request.experiment.seated(seats);
            }
            let anchor = if is_run { "#results" } else { "" };
            Ok(Reply::SeeOther(address(&urls, &request, is_run) + anchor))
        })
        .await;
    }
    if request.arms.is_empty() {
        let slug = read(archive.clone(), |snapshot| {
            Ok(games::example_slug(snapshot)?)
        })
        .await?;
        let arm = |first| Arm {
            slug: slug.clone(),
            options: Vec::new(),
            first,
        };
        request.arms = vec![arm(None), arm(Some(2))];
    }
    let standing = if is_run {
        Some(request.advance(archive.clone()).await)
    } else {
        None
    };
    let (status, html) = read(archive, move |snapshot| {
        let mut columns = Vec::new();
        for arm in request.arms.iter().take(MAX_ARMS) {
            let prepared = games::ready_arm(snapshot, arm)?.prepared;
            columns.push(Column {
                slug: arm.slug.clone(),
                options: OptionView::all(prepared.rulebook()),
                players: prepared.rules.players(),
                first: arm.first.unwrap_or(prepared.rules.start().to_move() + 1),
            });
        }
        let page = ComparePage {
            urls,
            titles: titles(snapshot)?,
            players: columns
                .iter()
                .map(|column| column.players)
                .max()
                .unwrap_or(0),
            columns,
            request,
            outcome: standing.map_or(Ok(Outcome::NotRun), Outcome::of)?,
        };
        Ok((page.outcome.status(), answers::html(&page)?))
    })
    .await?;
    let mut response = HttpResponse::from(Reply::Html(html));
    *response.status_mut() = status;
    Ok(response)
}

/// One chart of a study, as a file. A study that is not finished is first watched on its page.
pub async fn chart(
    archive: Shared,
    urls: Urls,
    name: web::Path<String>,
    mut params: Params,
) -> Page {
    let request = ComparisonRequest::read(&mut params)?;
    params.finish()?;
    let Standing::Finished(comparison, lineup) = request.advance(archive.clone()).await? else {
        return Ok(Reply::SeeOther(address(&urls, &request, true)).into());
    };
    let (file_name, svg) = read(archive, move |_| {
        let report = Report::new(*comparison, &lineup)?;
        let all = report.charts.iter().chain(&report.heat_maps);
        let Some(chart) = all.clone().find(|chart| chart.name == *name) else {
            let names: Vec<_> = all.map(|chart| chart.name.as_str()).collect();
            let detail = format!("this study’s charts are {}", names.join(", "));
            return Err(WebError::not_found(detail));
        };
        Ok((chart.name.clone(), chart.file(&report.comparison)?))
    })
    .await?;
    let disposition = format!("attachment; filename=\"{file_name}.svg\"");
    Ok(HttpResponse::Ok()
        .content_type("image/svg+xml")
        .insert_header((header::CONTENT_DISPOSITION, disposition))
        .body(svg))
}

impl ComparePage {
    fn is_run(&self) -> bool {
        !matches!(self.outcome, Outcome::NotRun)
    }

    /// How many seconds to wait before playing on. None if there is nothing left to play.
    fn pause(&self) -> Option<u32> {
        match self.outcome {
            Outcome::UnderWay(Some(_)) => Some(PAUSE),
            Outcome::UnderWay(None) => Some(PAUSE_WHEN_BUSY),
            _ => None,
        }
    }

    fn address(&self, is_run: bool) -> String {
        address(&self.urls, &self.request, is_run)
    }

    /// `rest` is any further parameters, each after its `&`.
    fn api(&self, rest: &str) -> String {
        let query = query_string(self.request.pairs());
        self.urls.api(&format!("/comparison{query}{rest}"))
    }

    fn download(&self, chart: &Chart) -> String {
        let route = format!("/compare/{}.svg", chart.name);
        self.urls.with_query(&route, self.request.pairs())
    }

    fn command(&self) -> String {
        let mut command = "quinal rules compare".to_owned();
        for (name, value) in self.request.pairs() {
            if name != "arm" {
                command += &format!(" --{}", name.replace('_', "-"));
            }
            command += &format!(" {value}");
        }
        command
    }

    /// The sweeps that the first arm's settings offer, each with its label and whether it is chosen.
    fn sweeps(&self) -> Vec<(String, String, bool)> {
        let mut sweeps = Vec::new();
        for column in self.columns.iter().take(1) {
            let seats: Vec<_> = (1..=column.players).map(|seat| seat.to_string()).collect();
            sweeps.push((
                format!("first={}", seats.join(",")),
                "Who begins?".to_owned(),
            ));
            for option in &column.options {
                let values = option.choices.iter().map(|choice| choice.value.to_string());
                let values = values.collect::<Vec<_>>().join(",");
                sweeps.push((format!("{}={values}", option.name), option.question.clone()));
            }
            sweeps.retain(|(sweep, _)| sweep.contains(','));
            if column.options.iter().any(|option| option.name == "board") {
                sweeps.push((
                    "board=attested".to_owned(),
                    "The attested board sizes".to_owned(),
                ));
            }
        }
        let chosen = self.request.sweep.as_ref().map(ToString::to_string);
        if let Some(chosen) = &chosen
            && sweeps.iter().all(|(sweep, _)| sweep != chosen)
        {
            sweeps.push((chosen.clone(), chosen.clone()));
        }
        let marked = |(sweep, label): (String, String)| {
            let is_chosen = chosen.as_ref() == Some(&sweep);
            (sweep, label, is_chosen)
        };
        sweeps.into_iter().map(marked).collect()
    }

    fn differences(&self) -> Option<String> {
        let [a, b] = &self.request.arms[..] else {
            return None;
        };
        if a.slug == b.slug && a.options == b.options {
            return None;
        }
        let arms = [("a", a.to_string()), ("b", b.to_string())];
        Some(self.urls.with_query("/differences", arms))
    }

    fn letter(nth: &usize) -> char {
        super::charts::letter(*nth)
    }
}
